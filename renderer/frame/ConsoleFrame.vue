<script setup lang="ts">
import { useTimeoutFn, whenever } from '@vueuse/core';
import { ref, watchEffect } from 'vue';
import { RouterView, useRoute } from 'vue-router';
import { useConnection } from '../api/connection.ts';
import FeedbackHost from '../kit/FeedbackHost.vue';
import { UiNotice } from '../kit/index.ts';
import CommandPalette from './CommandPalette.vue';
import { pages, preloadViews, warmUpFeatures } from './features.ts';
import FeatureSlot from './FeatureSlot.vue';
import { t } from './messages.ts';
import PageRail from './PageRail.vue';
import SignIn from './SignIn.vue';
import StatusBar from './StatusBar.vue';

const connection = useConnection();
const route = useRoute();
const paletteOpen = ref(false);
useTimeoutFn(() => void preloadViews(), 1000);
whenever(() => connection.state === 'open', warmUpFeatures, { immediate: true });
watchEffect(() => {
  const page = pages.find(({ path }) => path === route.path);
  document.title = page ? `${page.title()} · Confdesk` : 'Confdesk';
});
</script>

<template>
  <SignIn v-if="connection.state === 'signed-out'" />
  <div v-else-if="connection.state !== 'connecting'" class="frame">
    <PageRail />
    <main class="pane card">
      <UiNotice v-if="connection.state === 'stopped'" tone="danger" banner>{{ t('offlineNotice') }}</UiNotice>
      <RouterView />
    </main>
    <StatusBar class="status" @palette="paletteOpen = true" />
  </div>
  <template v-if="connection.state === 'open' || connection.state === 'stopped'">
    <CommandPalette v-model:open="paletteOpen" />
    <FeatureSlot name="overlays" />
  </template>
  <FeedbackHost />
</template>

<style scoped>
.frame {
  display: grid;
  grid-template: minmax(0, 1fr) 30px / 68px minmax(0, 1fr);
  height: 100%;
}
.frame > main {
  position: relative;
  margin: 6px 6px 0 0;
  overflow: hidden;
}
.status {
  grid-column: 1 / -1;
}
</style>
