<script setup lang="ts">
import { CircleHelp, Clock, Minus, SearchX, Unplug } from 'lucide-vue-next';
import type { ClientRow } from '../../server/tools/inspect/client-list.ts';
import { UiStatus } from '../kit/index.ts';
import { t } from './messages.ts';

defineProps<{ of: ClientRow }>();
</script>

<template>
  <UiStatus v-if="of.departure" tone="neutral" :icon="Unplug">{{ t(`departure.${of.departure}`) }}</UiStatus>
  <UiStatus v-else-if="of.listening === 0" tone="neutral" :icon="Minus">{{ t('notListening') }}</UiStatus>
  <UiStatus v-else-if="of.behind > 0" tone="warn" :icon="Clock">{{
    t('behindOn', { behind: of.behind, count: of.listening })
  }}</UiStatus>
  <UiStatus v-else-if="of.unknown > 0" tone="warn" :icon="CircleHelp">{{
    t('unknownOn', { unknown: of.unknown, count: of.listening })
  }}</UiStatus>
  <UiStatus v-else-if="of.missing === of.listening" tone="warn" :icon="SearchX">{{
    t('allMissing', { count: of.missing })
  }}</UiStatus>
  <UiStatus v-else-if="of.missing > 0" tone="neutral" :icon="SearchX">{{
    t('someMissing', { current: of.listening - of.missing, missing: of.missing })
  }}</UiStatus>
  <UiStatus v-else tone="ok">{{ t('upToDate', { count: of.listening }) }}</UiStatus>
</template>
