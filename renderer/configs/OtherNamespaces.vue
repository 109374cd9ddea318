<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed, toRef } from 'vue';
import type { View } from '../../server/tools/search/listing.ts';
import { api, useLive } from '../api/index.ts';
import { formatNumber } from '../kit/index.ts';
import { t } from './messages.ts';

/** The search of the open namespace goes first, so this one waits for a pause in typing. */
const PAUSE_MS = 300;

const props = defineProps<{ namespace: string; view: View; text: string }>();
const settled = refDebounced(toRef(props, 'text'), PAUSE_MS);
const found = useLive(
  ['namespaces'],
  async (query) => (query.text.trim() ? await api.configs.elsewhere.query(query) : []),
  { args: () => ({ namespace: props.namespace, view: props.view, text: settled.value }) },
);
const counts = computed(() => (settled.value === props.text ? (found.data ?? []) : []));
</script>

<template>
  <nav v-if="counts.length > 0" class="row small scroll" :aria-label="t('elsewhere')">
    <span class="muted">{{ t('elsewhere') }}</span>
    <RouterLink
      v-for="other in counts"
      :key="other.namespace"
      class="truncate"
      :to="{ path: '/configs', query: { namespace: other.namespace, search: text } }"
      >{{ other.namespace }} ({{ formatNumber(other.count) }})</RouterLink
    >
  </nav>
</template>

<style scoped>
nav {
  flex: none;
  flex-wrap: wrap;
  max-height: 96px;
  padding: 8px 12px;
  border-top: 1px solid var(--border);
}
</style>
