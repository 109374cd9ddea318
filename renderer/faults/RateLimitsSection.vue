<script setup lang="ts">
import { Gauge } from 'lucide-vue-next';
import { ref } from 'vue';
import type { RatePoint } from '../../server/core/faults/rate-limits.ts';
import { api } from '../api/index.ts';
import { UiButton, UiInput, UiSection, UiSelect, UiStatus, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

defineProps<{ limits: readonly { point: RatePoint; perSecond: number }[]; points: readonly RatePoint[] }>();
const chosen = ref<RatePoint>('ConfigQuery');
const allowed = ref(10);
const set = useAction((point: RatePoint, perSecond?: number) => api.faults.limit.mutate({ point, perSecond }));
</script>

<template>
  <UiSection :title="t('limits')" :hint="t('limitsHint')">
    <div v-for="{ point, perSecond } in limits" :key="point" class="row">
      <UiStatus tone="warn" :icon="Gauge">{{ t(point) }}</UiStatus>
      <span class="grow truncate muted numeric">{{ t('limited', { count: perSecond }) }}</span>
      <UiButton small :aria-label="t('liftNamed', { name: t(point) })" @click="set.run(point)">{{
        t('lift')
      }}</UiButton>
    </div>
    <form class="row" @submit.prevent="set.run(chosen, allowed)">
      <UiSelect
        v-model="chosen"
        class="grow"
        :label="t('point')"
        :options="points.map((value) => ({ value, label: `${t(value)} (${value})` }))"
      />
      <div class="rate row">
        <UiInput v-model="allowed" type="number" min="0" max="1000000" :label="t('perSecond')" required />
      </div>
      <UiButton type="submit" :busy="set.busy">{{ t('limit') }}</UiButton>
    </form>
  </UiSection>
</template>

<style scoped>
.rate {
  width: 100px;
}
</style>
