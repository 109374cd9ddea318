<script setup lang="ts">
import { FileLock, HardDrive, Server } from 'lucide-vue-next';
import type { ShopId, Why } from '../../server/tools/demo/model.ts';
import { api, useLive } from '../api/index.ts';
import { UiCopyButton, UiLive } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ shop: ShopId }>();
const why = useLive(['demo'], (shop) => api.demo.why.query({ shop }), { args: () => props.shop });
const icons = { failover: FileLock, server: Server, snapshot: HardDrive };

function absence({ source }: Why['places'][number]): string {
  return t(source === 'server' ? 'why.unreachable' : 'why.noFile');
}
</script>

<template>
  <UiLive v-slot="{ data }" :of="why">
    <div v-if="data" class="why scroll" tabindex="0" role="group" :aria-label="t('why')">
      <p class="muted">{{ t('why.order', { name: t(`shop.${shop}`) }) }}</p>
      <ol>
        <li v-for="place in data.places" :key="place.source" :class="{ winner: place.source === data.winner }">
          <p class="row">
            <component :is="icons[place.source]" aria-hidden="true" />
            <strong class="grow">{{ t(`why.${place.source}`) }}</strong>
            <span v-if="place.source === data.winner" class="wins">{{ t('why.wins') }}</span>
          </p>
          <p v-if="!place.available" class="muted">{{ absence(place) }}</p>
          <p v-else-if="place.banner" class="truncate">“{{ place.banner }}”</p>
          <p v-if="place.path && place.source === data.winner" class="row">
            <code class="grow" :title="place.path">…/{{ place.shortPath }}</code>
            <UiCopyButton :text="place.path" :label="t('why.copyPath')" />
          </p>
        </li>
      </ol>
    </div>
  </UiLive>
</template>

<style scoped>
.why {
  padding: 0.8em 1em;
  font-size: 0.92em;
  line-height: 1.4;
}
ol {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.5em;
  margin-top: 0.6em;
}
li {
  padding: 0.5em 0.8em;
  border: 1px solid var(--border);
  border-radius: 0.6em;
}
.winner {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.row > svg {
  width: 1.1em;
  height: 1.1em;
}
.wins {
  color: var(--accent);
  font-weight: 650;
}
code {
  margin-top: 0.3em;
  font-size: 0.8em;
  overflow-wrap: anywhere;
}
</style>
