<script setup lang="ts">
import { UiPage } from '../kit/index.ts';
import ClientBrowser from './ClientBrowser.vue';
import { t } from './messages.ts';
</script>

<template>
  <UiPage :title="t('title')">
    <ClientBrowser />
  </UiPage>
</template>
