<script setup lang="ts">
import { Layers } from 'lucide-vue-next';
import { storeToRefs } from 'pinia';
import { computed } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, describeError, useLive, type Outputs } from '../api/index.ts';
import { t } from './messages.ts';
import { useExplainedApp } from './setup.ts';

type ReachedApp = Outputs['explain']['reach'][number];

const MAX_KEYS = 5;
const props = defineProps<{ configKey: ConfigKey; content: string }>();
const { repository } = storeToRefs(useExplainedApp());
const reach = useLive(['configs'], (input) => api.explain.reach.query(input), {
  args: () => repository.value && { app: repository.value, key: props.configKey, content: props.content },
});

const listOf = (keys: string[]): string => keys.slice(0, MAX_KEYS).join(', ') + (keys.length > MAX_KEYS ? ', …' : '');
const nameOf = ({ module, profiles }: ReachedApp): string =>
  profiles.length > 0 ? `${module} (${profiles.join(', ')})` : module;

function sentenceOf(app: ReachedApp): string {
  const { outcome, reached, hidden } = app;
  const name = nameOf(app);
  if (outcome !== 'refreshes' && outcome !== 'unknown') return t(`outcome.${outcome}`, { name });
  return [
    reached.length > 0 ? t('reach.gets', { name, keys: listOf(reached) }) : t('reach.nothing', { name }),
    ...hidden.slice(0, MAX_KEYS).map(({ key, by }) => t('reach.hidden', { key, source: by })),
  ].join(' ');
}

const lines = computed(() => {
  if (reach.state === 'failed') return [t('reach.failed', { reason: describeError(reach.error) })];
  if (!reach.data) return [t('reach.loading')];
  const unknown = reach.data.filter(({ outcome }) => outcome === 'unknown').map(({ module }) => module);
  const known = reach.data.filter(({ outcome }) => outcome !== 'unknown').map(sentenceOf);
  if (unknown.length > 0) return [...known, t('reach.unknown', { names: listOf([...new Set(unknown)]) })];
  return known.length > 0 ? known : [t('reach.none')];
});
</script>

<template>
  <section v-if="repository" class="apps small" :aria-label="t('reach.title')">
    <Layers :size="14" class="muted" aria-hidden="true" />
    <ul class="scroll" tabindex="0">
      <li v-for="line in lines" :key="line">{{ line }}</li>
    </ul>
  </section>
</template>

<style scoped>
.apps {
  display: grid;
  flex: none;
  grid-template-columns: auto 1fr;
  gap: 6px;
  overflow-wrap: anywhere;
}
svg {
  margin-top: 2px;
}
ul {
  max-height: 84px;
}
</style>
