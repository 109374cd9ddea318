<script setup lang="ts">
import { ArrowDown, ArrowUp, ArrowUpDown, Unplug } from 'lucide-vue-next';
import { computed } from 'vue';
import type { Card } from '../../server/tools/demo/model.ts';
import type { Lane } from '../../server/tools/inspect/push-views.ts';
import { t } from './messages.ts';

/** Live, it pulses when the client's content changes. In a replay it lists the messages recorded up to `atMs`. */
const props = defineProps<{ card: Card; lane?: Lane; atMs?: number }>();
const icons = { notified: ArrowDown, fetched: ArrowUpDown, received: ArrowUp };
const messages = computed(() =>
  (['notified', 'fetched', 'received'] as const).filter(
    (step) => (props.lane?.[`${step}Ms`] ?? Infinity) <= (props.atMs ?? -1),
  ),
);
const protocol = computed(() => ({ http: t('longPolling'), grpc: 'gRPC' })[props.card.protocol] ?? 'Polaris');
</script>

<template>
  <div class="wire" :class="{ cut: !card.online, idle: card.source === 'failover' }">
    <span v-if="card.online && card.source === 'server' && !lane" :key="card.md5" class="pulse" />
    <ol v-if="messages.length > 0">
      <li v-for="step in messages" :key="step" class="label" :class="step">
        <component :is="icons[step]" aria-hidden="true" />{{ t(`wire.${step}`) }}
      </li>
    </ol>
    <span v-else-if="card.online" class="label muted">{{ protocol }}</span>
    <span v-else class="label broken"><Unplug aria-hidden="true" />{{ t('cutOff') }}</span>
  </div>
</template>

<style scoped>
.wire {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  height: var(--wire-height, 5em);
}
.wire::before {
  position: absolute;
  inset: 0 auto 0 calc(50% - 1px);
  border-left: 2px solid var(--wire);
  content: '';
}
.idle::before,
.cut::before {
  border-left-style: dashed;
}
.cut::before {
  border-color: var(--danger);
}
ol {
  display: grid;
  align-self: start;
  justify-items: center;
  gap: 2px;
  padding-top: 0.3em;
}
.label {
  position: relative;
  display: flex;
  align-items: center;
  gap: 0.3em;
  padding: 0 0.7em;
  border: 1px solid var(--border-strong);
  border-radius: 1em;
  background: var(--bg);
  font-size: 0.8em;
  font-weight: 550;
  white-space: nowrap;
}
.label svg {
  width: 1.1em;
  height: 1.1em;
}
li.label,
.broken {
  border-color: currentcolor;
  animation: arrive 0.3s ease-out;
}
.broken {
  color: var(--danger);
}
li.notified {
  border-style: dashed;
  color: var(--code-keyword);
}
.fetched {
  color: var(--accent);
}
.received {
  color: var(--ok);
}
.pulse {
  position: absolute;
  top: 100%;
  width: 0.7em;
  height: 0.7em;
  border-radius: 50%;
  background: var(--accent);
  box-shadow: 0 0 0.7em var(--accent);
  opacity: 0;
  animation: travel 0.4s ease-in;
}
@keyframes travel {
  from {
    top: 0;
    opacity: 1;
  }
  90% {
    opacity: 1;
  }
}
@keyframes arrive {
  from {
    opacity: 0;
    translate: 0 -0.8em;
  }
}
</style>
