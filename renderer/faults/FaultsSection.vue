<script setup lang="ts">
import { Zap } from 'lucide-vue-next';
import { ref } from 'vue';
import { api, useLive, useServer } from '../api/index.ts';
import { UiBadge, UiButton, UiField, UiLive, UiSection, UiStatus, UiSwitch, useAction } from '../kit/index.ts';
import { describeEffect, describeTarget } from './describe.ts';
import FaultDialog from './FaultDialog.vue';
import { t } from './messages.ts';
import RateLimitsSection from './RateLimitsSection.vue';

const server = useServer();
// The timer notices that a targeted client has left, without a reload at every request.
const active = useLive(['faults'], () => api.faults.list.query(), { everyMs: 3000 });
const adding = ref(false);
const end = useAction((id: number) => api.faults.remove.mutate({ id }));
const setPorts = useAction((on: boolean) => (on ? api.system.start : api.system.stop).mutate());
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <template #actions>
      <UiButton :icon="Zap" @click="adding = true">{{ t('inject') }}</UiButton>
    </template>
    <UiField :label="t('ports')" :hint="t('portsHint')" inline>
      <UiSwitch :model-value="server.state === 'running'" @update:model-value="setPorts.run" />
    </UiField>
    <UiLive v-slot="{ data: { faults } }" :of="active">
      <div v-for="fault in faults" :key="fault.id" class="row">
        <UiStatus tone="warn" :icon="Zap">{{ describeEffect(fault.effect) }}</UiStatus>
        <span class="grow truncate muted">{{ describeTarget(fault) }}</span>
        <UiBadge v-if="fault.picksNobody">{{ t('picksNobody') }}</UiBadge>
        <UiButton
          small
          :aria-label="t('endNamed', { name: describeEffect(fault.effect) })"
          @click="end.run(fault.id)"
          >{{ t('end') }}</UiButton
        >
      </div>
      <p v-if="faults.length === 0" class="muted">{{ t('none') }}</p>
    </UiLive>
  </UiSection>
  <RateLimitsSection v-if="active.data" :limits="active.data.rateLimits" :points="active.data.ratePoints" />
  <FaultDialog v-if="adding" @close="adding = false" />
</template>
