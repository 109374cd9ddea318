<script setup lang="ts">
import { TriangleAlert } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import { UiStatusItem } from '../kit/index.ts';
import { portOf } from './addresses.ts';
import { t } from './messages.ts';

const status = useLive(['ports'], () => api.protocols.status.query({ id: 'polaris' }));
</script>

<template>
  <UiStatusItem v-if="status.data?.state === 'running'" to="/settings"
    >Polaris {{ portOf(status.data, 'config') }}</UiStatusItem
  >
  <UiStatusItem v-else-if="status.data?.state === 'failed'" to="/settings" tone="danger" :icon="TriangleAlert">
    {{ t('failed') }}
  </UiStatusItem>
</template>
