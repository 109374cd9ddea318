<script setup lang="ts">
import { computed } from 'vue';
import { describeAddress } from '../../server/model/service.ts';
import { UiBadge, UiFacts, UiStatus, UiTime } from '../kit/index.ts';
import { shownValue } from '../masking/mode.ts';
import CallerLink from './CallerLink.vue';
import { t } from './messages.ts';
import { stateTones, type InstanceRow } from './rows.ts';

/** The slot holds the instance's buttons. */
const props = defineProps<{ instance: InstanceRow }>();

const reason = computed(() => {
  const { state, lease, probed } = props.instance;
  if (state === 'healthy') return undefined;
  if (state !== 'unhealthy') return t(`why.${state}`);
  return t(lease === 'persistent' && !probed ? 'why.unprobed' : `why.${lease}`);
});
const metadata = computed(() =>
  Object.entries(props.instance.metadata).map(([label, value]) => ({
    label,
    value: shownValue(label, value),
    mono: true,
  })),
);
</script>

<template>
  <section class="facts" :aria-label="describeAddress(instance)">
    <div class="toolbar">
      <h3 class="mono truncate">{{ describeAddress(instance) }}</h3>
      <UiBadge v-if="instance.edited" tone="accent">{{ t('edited') }}</UiBadge>
      <span class="grow" />
      <slot />
    </div>
    <div class="stack padded scroll" tabindex="0" role="group" :aria-label="t('metadata')">
      <UiStatus v-if="reason" :tone="stateTones[instance.state]">{{ reason }}</UiStatus>
      <p v-if="instance.caller.client" class="row">
        <span class="muted">{{ t('registeredBy') }}</span>
        <CallerLink :caller="instance.caller" />
        <UiTime class="muted" :at="instance.registeredAt" />
      </p>
      <UiFacts v-if="metadata.length > 0" :facts="metadata" />
      <p v-else class="muted">{{ t('noMetadata') }}</p>
    </div>
  </section>
</template>

<style scoped>
.facts {
  display: flex;
  flex: none;
  flex-direction: column;
  height: 220px;
  border-top: 1px solid var(--border);
  background: var(--bg-subtle);
}
.scroll {
  --gap: 8px;
}
</style>
