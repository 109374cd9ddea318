<script setup lang="ts">
import { computed } from 'vue';
import { formatDateTime, formatRelative } from '../i18n/format.ts';
import { useClock } from './clock.ts';
import { t } from './messages.ts';

/** `at` is in milliseconds since the epoch. */
const props = defineProps<{ at: number }>();
const clock = useClock();
// The shared clock may be up to a second behind an event that has just happened.
const nowMs = computed(() => Math.max(clock.value, Math.min(props.at, Date.now())));
const text = computed(() =>
  Math.abs(nowMs.value - props.at) < 1000 ? t('justNow') : formatRelative(props.at, nowMs.value),
);
</script>

<template>
  <time class="numeric" :datetime="new Date(at).toISOString()" :title="formatDateTime(at)">{{ text }}</time>
</template>
