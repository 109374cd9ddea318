<script setup lang="ts">
import { Pause, RadioTower, Zap } from 'lucide-vue-next';
import type { Outputs } from '../api/index.ts';
import { UiBadge } from '../kit/index.ts';
import { t } from './messages.ts';

const MAX_SHOWN = 24;
defineProps<{ reach: Outputs['configs']['reach'] }>();
</script>

<template>
  <div class="reach row small">
    <span class="row numeric" role="status">
      <RadioTower :size="14" class="muted" aria-hidden="true" />
      {{ reach.listeners === 0 ? t('noListeners') : t('reaches', { reached: reach.reached, count: reach.listeners }) }}
    </span>
    <UiBadge v-if="reach.heldBack > 0" tone="warn" :icon="Pause">{{
      t('heldBack', { count: reach.heldBack })
    }}</UiBadge>
    <UiBadge v-if="reach.faulted > 0" tone="warn" :icon="Zap">{{ t('faulted', { count: reach.faulted }) }}</UiBadge>
    <UiBadge
      v-for="{ id, nickname, processes, keeps } in reach.clients.slice(0, MAX_SHOWN)"
      :key="id"
      :tone="keeps ? 'neutral' : 'accent'"
    >
      <span class="truncate">{{ keeps ? t('keeps', { nickname, name: keeps }) : nickname }}</span>
      <span v-if="processes > 1">{{ t('lookAlikes', { count: processes }) }}</span>
    </UiBadge>
    <span v-if="reach.clients.length > MAX_SHOWN" class="muted">…</span>
  </div>
</template>

<style scoped>
.reach {
  flex: none;
  flex-wrap: wrap;
  gap: 6px;
}
.reach > * {
  gap: 6px;
  max-width: 100%;
}
</style>
