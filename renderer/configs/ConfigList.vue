<script setup lang="ts">
import { Search } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { keyId, type ConfigKey } from '../../server/formats/config-key.ts';
import type { Outputs } from '../api/index.ts';
import { UiBadge, UiEmpty, UiInput, UiList } from '../kit/index.ts';
import { useEdits } from './edits.ts';
import { t } from './messages.ts';

const props = defineProps<{ namespace: string; configs: Outputs['configs']['list']; selected?: ConfigKey }>();
const emit = defineEmits<{ select: [key: ConfigKey] }>();
const edits = useEdits();
const filter = ref('');
const collator = new Intl.Collator(undefined, { numeric: true });
const sorted = computed(() =>
  props.configs
    .map((config) => ({ ...config, namespace: props.namespace }))
    .sort((a, b) => collator.compare(a.dataId, b.dataId) || collator.compare(a.group, b.group)),
);
const rows = computed(() => {
  const needle = filter.value.trim().toLowerCase();
  return sorted.value.filter(({ group, dataId }) => `${group}/${dataId}`.toLowerCase().includes(needle));
});
</script>

<template>
  <div class="pane config-list">
    <div class="toolbar">
      <UiInput v-model="filter" type="search" :icon="Search" :label="t('filter')" :placeholder="t('filter')" />
    </div>
    <UiList
      v-if="rows.length > 0"
      v-slot="{ row }"
      :rows="rows"
      :row-key="keyId"
      :row-height="44"
      :selected="selected && keyId(selected)"
      :label="t('title')"
      @select="emit('select', $event)"
    >
      <div class="name grow">
        <p class="truncate" :title="row.dataId">{{ row.dataId }}</p>
        <p class="group muted truncate">{{ row.group }}</p>
      </div>
      <UiBadge v-if="edits.byKey.has(keyId(row))" tone="warn">{{ t('edited') }}</UiBadge>
    </UiList>
    <UiEmpty v-else :title="t('noMatch')" />
  </div>
</template>

<style scoped>
.config-list {
  background: var(--bg-subtle);
}
.name {
  line-height: 1.3;
}
.group {
  font-size: 11px;
}
</style>
