<script setup lang="ts">
import { Check, CircleHelp, Clock, FileLock, FlaskConical, HardDrive, Unplug } from 'lucide-vue-next';
import { computed, type Component } from 'vue';
import type { Card } from '../../server/tools/demo/model.ts';
import { formatDuration } from '../i18n/format.ts';
import type { Tone } from '../kit/types.ts';
import { t } from './messages.ts';
import ShopFront from './ShopFront.vue';
import { cardName } from './story.ts';

const props = defineProps<{ card: Card }>();

const status = computed((): [Tone, Component, string] => {
  const { source, online, behind, gray } = props.card;
  if (source === 'starting') return ['neutral', Clock, t('status.starting')];
  if (source === 'failover') return ['danger', FileLock, t('status.failover')];
  if (source === 'snapshot') return ['warn', HardDrive, t('status.snapshot')];
  if (source === 'none') return ['danger', CircleHelp, t('status.none')];
  if (!online) return ['neutral', Unplug, t('status.memory')];
  if (behind) return ['neutral', Clock, t('status.behind')];
  return gray ? ['accent', FlaskConical, t('status.gray')] : ['ok', Check, t('status.current')];
});
</script>

<template>
  <article class="shop-card" :aria-label="cardName(card)" :data-tone="status[0]">
    <span :key="card.md5" class="flash" />
    <ShopFront :shop="card.shop" />
    <header>
      <h3 class="grow truncate" :title="card.sdk">{{ cardName(card) }}</h3>
      <slot />
    </header>
    <p class="status">
      <component :is="status[1]" aria-hidden="true" />
      <span class="grow">{{ status[2] }}</span>
      <strong v-if="card.delayMs !== undefined && card.online" class="delay numeric" :title="t('delayHint')">{{
        formatDuration(card.delayMs)
      }}</strong>
    </p>
  </article>
</template>

<style scoped>
.shop-card {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  overflow: hidden;
  container-type: inline-size;
  border-radius: 0.8em;
  background: var(--bg-raised);
  box-shadow:
    0 0 0 1px var(--border),
    0 0.4em 1.2em light-dark(#14182a14, #0006);
}
.flash {
  position: absolute;
  inset: 0;
  z-index: 1;
  background: #fff;
  opacity: 0;
  pointer-events: none;
  animation: flash 0.5s ease-out;
}
header {
  display: flex;
  align-items: center;
  gap: 0.3em;
  height: 2.1em;
  padding: 0 0.5em 0 0.85em;
  border-top: 1px solid var(--border);
}
.delay {
  font-size: 1.4em;
  font-weight: 650;
  white-space: nowrap;
}
.status {
  display: flex;
  align-items: center;
  gap: 0.4em;
  height: 2.6em;
  padding: 0 1em;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: 0.85em;
  font-weight: 550;
  line-height: 1.1;
}
.status svg {
  width: 1.1em;
  height: 1.1em;
}
@container (width < 12em) {
  .status svg {
    display: none;
  }
  .delay {
    font-size: 1.1em;
  }
}
@keyframes flash {
  from {
    opacity: 0.45;
  }
}
</style>
