<script setup lang="ts">
import { api, useLive } from '../api/index.ts';
import { UiNotice, UiTime } from '../kit/index.ts';
import { t } from './messages.ts';

const refusals = useLive(['sharing'], () => api.sharing.turnedAway.query());
</script>

<template>
  <UiNotice v-if="refusals.data?.length" tone="warn" :title="t('turnedAway')">
    <p v-for="{ address, reason, count, at } in refusals.data" :key="address">
      <code>{{ address }}</code> {{ t(`reason.${reason}`) }} · {{ t('requests', { count }) }} · <UiTime :at="at" />
    </p>
  </UiNotice>
</template>
