<script setup lang="ts">
import { CirclePause, Unplug } from 'lucide-vue-next';
import { useServer } from '../api/index.ts';
import { UiStatus } from '../kit/index.ts';
import { t } from './messages.ts';

const server = useServer();
const marks = {
  running: { tone: 'ok' },
  stopped: { tone: 'warn', icon: CirclePause },
  failed: { tone: 'danger' },
  offline: { tone: 'danger', icon: Unplug },
} as const;
</script>

<template>
  <UiStatus v-if="server.state" v-bind="marks[server.state]">{{ t(server.state) }}</UiStatus>
</template>
