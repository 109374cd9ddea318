<script setup lang="ts">
import { Search, X } from 'lucide-vue-next';
import { computed } from 'vue';
import { UiBadge, UiButton, UiCheckbox, UiEmpty, UiInput, UiTable, useQueryParam, type Column } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { sourceLabel, valueText, type Explanation, type Property } from './labels.ts';
import { t } from './messages.ts';
import PropertyDetail from './PropertyDetail.vue';

const props = defineProps<{ explanation: Explanation }>();
const source = defineModel<string>('source', { required: true });
const [search, key, contested] = [useQueryParam('search'), useQueryParam('key'), useQueryParam('contested')];

const sources = computed(() => new Map(props.explanation.sources.map((each) => [each.name, each])));
const chosen = computed(() => sources.value.get(source.value));
const labelOf = (name: string): string => {
  const found = sources.value.get(name);
  return found ? sourceLabel(found) : name;
};

const runningTones = { confirmed: 'ok', different: 'danger', masked: 'neutral' } as const;

const rows = computed(() => {
  const needle = search.value.trim().toLowerCase();
  return props.explanation.properties.filter(
    ({ key: name, value, winner, shadowed }) =>
      (!contested.value || shadowed.length > 0) &&
      (!chosen.value || [winner, ...shadowed].some((each) => each.source === source.value)) &&
      `${name}\n${value ?? ''}`.toLowerCase().includes(needle),
  );
});
const selected = computed(() => props.explanation.properties.find((each) => each.key === key.value));
const columns = computed<Column<Property>[]>(() => [
  { id: 'key', label: t('key'), width: '4fr', mono: true, value: (row) => row.key },
  { id: 'value', label: t('value'), width: '3fr', mono: true, value: valueText },
  { id: 'source', label: t('from'), width: '3fr', value: (row) => labelOf(row.winner.source) },
  ...(props.explanation.properties.some(({ running }) => running)
    ? [{ id: 'running', label: t('runningApp'), width: '120px', value: (row: Property) => row.running?.state ?? '' }]
    : []),
]);
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <span class="search grow"
        ><UiInput v-model="search" :icon="Search" :label="t('search')" :placeholder="t('search')"
      /></span>
      <UiCheckbox :model-value="contested !== ''" @update:model-value="contested = $event ? '1' : ''">{{
        t('contested')
      }}</UiCheckbox>
      <span class="grow" />
      <UiButton v-if="chosen?.nacos" variant="ghost" :to="configLocation(chosen.nacos)">{{ t('openConfig') }}</UiButton>
      <UiButton v-if="chosen" :icon="X" @click="source = ''">{{ t('allSources') }}</UiButton>
    </div>
    <UiEmpty
      v-if="rows.length === 0"
      :icon="Search"
      :title="t('noKeys')"
      :hint="
        explanation.unread.length > 0
          ? t('noKeysUnread', {
              names: explanation.unread
                .map(({ name }) => name)
                .slice(0, 6)
                .join(', '),
            })
          : t('noKeysHint')
      "
    />
    <UiTable
      v-else
      :rows="rows"
      :columns="columns"
      :row-key="(row) => row.key"
      :label="t('properties')"
      :selected="key"
      @select="key = $event.key"
    >
      <template #key="{ row }"
        ><span class="truncate" :title="row.key">{{ row.key }}</span></template
      >
      <template #value="{ row }">
        <span class="truncate" :class="{ muted: row.unresolved }">{{ valueText(row) }}</span>
      </template>
      <template #source="{ row }">
        <span class="row grow">
          <span class="truncate">{{ labelOf(row.winner.source) }}</span>
          <UiBadge v-if="row.shadowed.length > 0" tone="accent">{{
            t('over', { count: row.shadowed.length })
          }}</UiBadge>
        </span>
      </template>
      <template #running="{ row }">
        <UiBadge v-if="row.running" :tone="runningTones[row.running.state]">{{
          t(`running.${row.running.state}`)
        }}</UiBadge>
      </template>
    </UiTable>
    <PropertyDetail v-if="selected" :property="selected" :sources="sources" :label-of="labelOf" @close="key = ''" />
  </div>
</template>

<style scoped>
.search {
  flex-grow: 8;
  max-width: 280px;
}
</style>
