<script setup lang="ts">
import { History, Server } from 'lucide-vue-next';
import { computed } from 'vue';
import type { Card, Stage } from '../../server/tools/demo/model.ts';
import ClientWire from './ClientWire.vue';
import { t } from './messages.ts';
import { cardAt } from './replay.ts';
import ShopCard from './ShopCard.vue';

const props = defineProps<{ stage: Stage; atMs: number | undefined }>();
defineSlots<{ card?(props: { card: Card }): unknown }>();

const cards = computed(() => {
  const { cards, replay } = props.stage;
  return replay ? cards.map((card) => cardAt(card, replay, props.atMs ?? 0)) : cards;
});
/** The last step keeps a place free, so that the room sees where a guest will appear. */
const vacancy = computed(() => props.stage.beat === 'join' && props.stage.cards.every(({ own }) => own));
const columns = computed(() => Math.min(6, cards.value.length + Number(vacancy.value)));
</script>

<template>
  <section class="floor" :class="{ replaying: stage.replay }" :aria-label="t('clients')" tabindex="0">
    <p v-if="stage.replay" class="replay"><History aria-hidden="true" />{{ t('replayLabel') }}</p>
    <p class="server">
      <Server aria-hidden="true" />
      <strong>Confdesk</strong>
    </p>
    <ul :style="{ '--columns': columns }">
      <li v-for="card in cards" :key="card.id">
        <ClientWire
          :card="card"
          :lane="stage.replay?.push.lanes.find(({ clientId }) => clientId === card.id)"
          :at-ms="atMs"
        />
        <ShopCard :card="card"><slot name="card" :card="card" /></ShopCard>
      </li>
      <li v-if="vacancy">
        <p class="vacancy muted">{{ t('vacancy') }}</p>
      </li>
    </ul>
    <p v-if="stage.unseenGuests > 0" class="more muted">{{ t('unseenGuests', { count: stage.unseenGuests }) }}</p>
  </section>
</template>

<style scoped>
.floor {
  --wire: light-dark(#b9bdc9, #4a4e5a);
  --gutter: 0.55em;
  position: relative;
  display: flex;
  flex-direction: column;
  justify-content: safe center;
  min-width: 0;
  min-height: 0;
  padding: 0.8em 0.8em 1.1em;
  overflow: auto;
  background: radial-gradient(var(--border) 1px, transparent 1.3px) 0 0 / 18px 18px var(--bg-subtle);
  outline-offset: -2px;
}
.replaying {
  box-shadow: inset 0 0 0 2px var(--code-keyword);
}
.replay,
.server {
  display: flex;
  align-items: center;
  gap: 0.45em;
}
.replay svg,
.server svg {
  width: 1.15em;
  height: 1.15em;
}
.replay {
  position: absolute;
  top: 0;
  left: 0;
  padding: 0.3em 0.9em;
  border-bottom-right-radius: 0.7em;
  background: var(--code-keyword);
  color: var(--bg);
  font-size: 0.9em;
  font-weight: 650;
}
.server {
  position: relative;
  align-self: center;
  margin-bottom: 0.7em;
  padding: 0.35em 1em;
  border-radius: 0.6em;
  background: var(--text);
  color: var(--bg);
}
.server::after {
  position: absolute;
  top: 100%;
  left: calc(50% - 1px);
  height: 0.7em;
  border-left: 2px solid var(--wire);
  content: '';
}
ul {
  display: grid;
  flex: 1 0 auto;
  grid-template-columns: repeat(var(--columns), minmax(0, 19em));
  justify-content: center;
  row-gap: 1em;
  /* Cards shrink as guests come, so that they stay in view. */
  font-size: min(1em, 4em / var(--columns));
}
ul:not(:has(> :nth-child(7))) {
  max-height: 25em;
}
.floor:not(.replaying) ul:has(> :nth-child(7)) {
  --wire-height: 2.2em;
}
li {
  position: relative;
  display: flex;
  flex-direction: column;
  padding: 0 var(--gutter);
}
/* Together these make the line that joins the wires. */
li::before {
  position: absolute;
  inset: 0 0 auto;
  border-top: 2px solid var(--wire);
  content: '';
}
li:first-child::before {
  left: calc(50% - 1px);
}
li:last-child::before {
  right: calc(50% - 1px);
}
.vacancy {
  display: grid;
  flex: 1;
  place-items: center;
  margin-top: var(--wire-height, 5em);
  padding: 1em;
  border: 2px dashed var(--wire);
  border-radius: 0.8em;
  text-align: center;
}
.vacancy::before {
  position: absolute;
  top: 0;
  left: calc(50% - 1px);
  height: var(--wire-height, 5em);
  border-left: inherit;
  content: '';
}
.more {
  padding-top: 0.8em;
  text-align: center;
}
@container stage (width < 760px) {
  .floor {
    --gutter: 0.35em;
    padding-inline: 0.4em;
  }
  .replaying {
    padding-top: 2.4em;
  }
  ul {
    grid-template-columns: repeat(auto-fit, minmax(10.5em, 1fr));
    font-size: 1em;
  }
  ul:not(:has(> :nth-child(7))) {
    max-height: none;
  }
  .floor:not(.replaying) {
    --wire-height: 2.6em;
  }
}
</style>
