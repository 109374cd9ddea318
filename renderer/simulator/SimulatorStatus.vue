<script setup lang="ts">
import { Bot } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import { formatNumber, UiStatusItem } from '../kit/index.ts';
import { simulatorLocation } from '../locations/simulator.ts';
import { t } from './messages.ts';

const summary = useLive(['simulator'], () => api.simulator.summary.query());
</script>

<template>
  <UiStatusItem v-if="summary.state === 'ready' && summary.data?.total" :to="simulatorLocation()" :icon="Bot">
    {{
      t(summary.data.running === summary.data.total ? 'status' : 'statusPartly', {
        running: formatNumber(summary.data.running),
        total: formatNumber(summary.data.total),
      })
    }}
  </UiStatusItem>
</template>
