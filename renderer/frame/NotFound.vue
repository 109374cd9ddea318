<script setup lang="ts">
import { Compass } from 'lucide-vue-next';
import { UiButton, UiEmpty } from '../kit/index.ts';
import { t } from './messages.ts';
</script>

<template>
  <UiEmpty :icon="Compass" :title="t('notFound')">
    <UiButton to="/">{{ t('toOverview') }}</UiButton>
  </UiEmpty>
</template>
