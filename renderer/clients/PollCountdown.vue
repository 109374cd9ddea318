<script setup lang="ts">
import { computed } from 'vue';
import { useClock } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ since: number; until: number }>();
const clock = useClock();
// The shared clock may be up to a second behind a poll that has just begun.
const leftMs = computed(() => Math.max(0, props.until - Math.max(clock.value, props.since)));
</script>

<template>
  <span class="row numeric">
    <span class="dial" :style="{ '--left': `${leftMs / (until - since)}turn` }" />
    <span class="truncate">{{ t('pollEnds', { seconds: Math.ceil(leftMs / 1000) }) }}</span>
  </span>
</template>

<style scoped>
.dial {
  flex: none;
  width: 12px;
  height: 12px;
  border: 1px solid var(--accent);
  border-radius: 50%;
  background: conic-gradient(var(--accent) var(--left), transparent 0);
}
</style>
