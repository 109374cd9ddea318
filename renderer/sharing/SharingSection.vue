<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import { useRoute } from 'vue-router';
import { UiSection } from '../kit/index.ts';
import { sharingLocation } from './location.ts';
import { t } from './messages.ts';
import SharePanel from './SharePanel.vue';

const route = useRoute();
const body = useTemplateRef('body');
watchPostEffect(() => {
  if (route.query.section === sharingLocation.query.section) body.value?.closest('section')?.scrollIntoView();
});
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <div ref="body"><SharePanel /></div>
  </UiSection>
</template>
