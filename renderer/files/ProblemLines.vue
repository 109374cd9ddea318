<script setup lang="ts">
import { TriangleAlert } from 'lucide-vue-next';
import type { Reason } from '../../server/model/messages/file-reasons.ts';
import { reasonText } from './reasons.ts';

defineProps<{ problems: readonly Reason[] }>();
</script>

<template>
  <p v-for="reason in problems" :key="reason.code" class="problem small">
    <TriangleAlert :size="13" aria-hidden="true" />
    <span>{{ reasonText(reason) }}</span>
  </p>
</template>

<style scoped>
.problem {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 6px;
  color: var(--warn);
  overflow-wrap: anywhere;
}
svg {
  margin-top: 2px;
}
</style>
