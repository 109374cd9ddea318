<script setup lang="ts">
import { Ban, HeartOff, Pause, Timer, TimerOff } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import { UiStatusItem } from '../kit/index.ts';
import { t } from './messages.ts';

const icons = {
  stopPush: Pause,
  blacklist: Ban,
  serviceBlacklist: Ban,
  renewal: HeartOff,
  expiry: TimerOff,
  fixedPolling: Timer,
};
const switches = useLive(['switches'], () => api.switches.get.query());
</script>

<template>
  <UiStatusItem v-for="name in switches.data?.active" :key="name" to="/switches" tone="warn" :icon="icons[name]">
    {{ t(`active.${name}`) }}
  </UiStatusItem>
</template>
