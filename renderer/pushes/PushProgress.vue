<script setup lang="ts">
import { Clock, Minus } from 'lucide-vue-next';
import { computed } from 'vue';
import type { PushRow } from '../../server/tools/inspect/push-views.ts';
import { formatNumber, UiStatus } from '../kit/index.ts';
import { t } from './messages.ts';

const { push } = defineProps<{ push: Pick<PushRow, 'listeners' | 'received' | 'waiting' | 'unaffected'> }>();
const mark = computed(() => {
  if (push.waiting > 0) return { tone: 'warn', icon: Clock } as const;
  const complete = push.listeners > 0 && push.received === push.listeners;
  return complete ? ({ tone: 'ok' } as const) : ({ tone: 'neutral', icon: Minus } as const);
});
const text = computed(() => {
  if (push.listeners === 0) return t(push.unaffected > 0 ? 'noneAffected' : 'noListeners');
  return t('progress', { received: formatNumber(push.received), listeners: formatNumber(push.listeners) });
});
</script>

<template>
  <UiStatus class="numeric" v-bind="mark">{{ text }}</UiStatus>
</template>
