<script setup lang="ts">
import { useResizeObserver, useTimeout } from '@vueuse/core';
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import { useRoute } from 'vue-router';
import { UiSection } from '../kit/index.ts';
import { sharingLocation } from '../locations/sharing.ts';
import { t } from './messages.ts';
import SharePanel from './SharePanel.vue';
import TrustSwitch from './TrustSwitch.vue';

const route = useRoute();
const body = useTemplateRef<HTMLElement>('body');
const section = computed(() => body.value?.closest('section'));

function reveal(): void {
  if (route.query.section === sharingLocation.query.section) section.value?.scrollIntoView();
}
watchPostEffect(reveal);
// The sections above this one load on their own, and push it down as they arrive.
const settled = useTimeout(1500);
useResizeObserver(
  computed(() => (settled.value ? undefined : section.value?.parentElement)),
  reveal,
);
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <div ref="body" class="stack"><TrustSwitch /><SharePanel /></div>
  </UiSection>
</template>
