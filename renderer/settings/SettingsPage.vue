<script setup lang="ts">
import FeatureSlot from '../frame/FeatureSlot.vue';
import { UiPage } from '../kit/index.ts';
import { t } from './messages.ts';
</script>

<template>
  <UiPage :title="t('title')" document><FeatureSlot name="settings" /></UiPage>
</template>
