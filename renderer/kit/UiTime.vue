<script setup lang="ts">
import { computed } from 'vue';
import { formatDateTime, formatRelative } from '../i18n/format.ts';
import { useClock } from './clock.ts';

/** `at` is in milliseconds since the epoch. */
const props = defineProps<{ at: number }>();
const clock = useClock();
// The shared clock may be up to a second behind an event that has just happened.
const text = computed(() => formatRelative(props.at, Math.max(clock.value, Date.now())));
</script>

<template>
  <time class="numeric" :datetime="new Date(at).toISOString()" :title="formatDateTime(at)">{{ text }}</time>
</template>
