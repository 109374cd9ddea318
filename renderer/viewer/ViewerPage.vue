<script setup lang="ts">
import { Eye, Link2Off, LoaderCircle, Presentation, Unplug } from 'lucide-vue-next';
import DemoStage from '../demo/DemoStage.vue';
import UiBadge from '../kit/UiBadge.vue';
import UiEmpty from '../kit/UiEmpty.vue';
import { useFeed } from './feed.ts';
import { t } from './messages.ts';

const feed = useFeed();
const icons = { connecting: LoaderCircle, live: Presentation, lost: Unplug, refused: Link2Off };
</script>

<template>
  <main class="pane">
    <header class="toolbar">
      <h1 class="grow">{{ t('title') }}</h1>
      <span role="status">
        <UiBadge v-if="feed.state === 'live'" tone="ok" :icon="Eye">{{ t('watching') }}</UiBadge>
        <UiBadge v-else-if="feed.state === 'lost'" tone="danger" :icon="Unplug">{{ t('lost') }}</UiBadge>
      </span>
    </header>
    <DemoStage v-if="feed.stage" :stage="feed.stage">
      <template #side>
        <h2 class="toolbar">shop.yaml</h2>
        <pre class="scroll" tabindex="0">{{ feed.stage.content }}</pre>
      </template>
    </DemoStage>
    <UiEmpty v-else :icon="icons[feed.state]" :title="t(feed.state)" :hint="t(`${feed.state}Hint`)" />
  </main>
</template>

<style scoped>
main {
  height: 100%;
  background: var(--bg);
}
.toolbar {
  padding: 0 16px;
}
pre {
  padding: 0.7em 16px;
  font-size: 1em;
  line-height: 1.65;
}
</style>
