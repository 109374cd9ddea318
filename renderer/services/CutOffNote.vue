<script setup lang="ts">
import { formatNumber } from '../kit/index.ts';
import { t } from './messages.ts';

defineProps<{ shown: number; total: number }>();
</script>

<template>
  <p v-if="shown < total" class="muted small">
    {{ t('cutOff', { shown: formatNumber(shown), total: formatNumber(total) }) }}
  </p>
</template>

<style scoped>
p {
  padding: 6px 12px;
  border-top: 1px solid var(--border);
}
</style>
