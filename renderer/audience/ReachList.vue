<script setup lang="ts">
import { RadioTower } from 'lucide-vue-next';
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
    <UiBadge
      v-for="{ id, nickname, keeps } in reach.clients.slice(0, MAX_SHOWN)"
      :key="id"
      :tone="keeps ? 'neutral' : 'accent'"
    >
      <span class="truncate">{{ keeps ? t('keeps', { nickname, name: keeps }) : nickname }}</span>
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
