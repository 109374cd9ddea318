<script setup lang="ts">
import { Clock, Minus, Unplug } from 'lucide-vue-next';
import { UiStatus } from '../kit/index.ts';
import { t } from './messages.ts';

defineProps<{ left: boolean; listening: number; behind: number }>();
</script>

<template>
  <UiStatus v-if="left" tone="neutral" :icon="Unplug">{{ t('left') }}</UiStatus>
  <UiStatus v-else-if="behind > 0" tone="warn" :icon="Clock">{{
    t('behindOn', { behind, count: listening })
  }}</UiStatus>
  <UiStatus v-else-if="listening > 0" tone="ok">{{ t('upToDate', { count: listening }) }}</UiStatus>
  <UiStatus v-else tone="neutral" :icon="Minus">{{ t('notListening') }}</UiStatus>
</template>
