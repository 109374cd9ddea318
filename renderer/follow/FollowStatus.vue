<script setup lang="ts">
import { PenLine, Radio } from 'lucide-vue-next';
import { UiStatusItem, UiTime } from '../kit/index.ts';
import { followLocation } from '../locations/follow.ts';
import { stateTones, useFollowing } from './following.ts';
import { t } from './messages.ts';

const status = useFollowing();
</script>

<template>
  <template v-if="status.data && status.state !== 'stopped'">
    <UiStatusItem :to="followLocation()" :icon="Radio" :tone="status.data.problem && stateTones[status.data.state]">
      {{ t('following', { remote: status.data.remote }) }}
      <template v-if="status.data.state !== 'live'">· {{ t(`state.${status.data.state}`) }}</template>
      <template v-if="status.data.problem && status.data.recordedAt">
        · {{ t('recorded') }} <UiTime :at="status.data.recordedAt" />
      </template>
    </UiStatusItem>
    <UiStatusItem
      v-if="status.data.overrideCount > 0"
      :to="followLocation()"
      :icon="PenLine"
      :tone="status.data.misfitCount > 0 ? 'danger' : status.data.teamChangedCount > 0 ? 'warn' : 'accent'"
    >
      {{ t('overrides', { count: status.data.overrideCount }) }}
      <template v-if="status.data.misfitCount + status.data.teamChangedCount > 0">· {{ t('needsALook') }}</template>
    </UiStatusItem>
  </template>
</template>
