<script setup lang="ts">
import { FolderSearch, HardDrive, Search, TriangleAlert } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { defaultGroup, defaultNamespace, keyId } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiButton, UiCutOff, UiEmpty, UiInput, UiList, UiLive, UiSplit, useQueryParam } from '../kit/index.ts';
import { filesLocation } from '../locations/files.ts';
import ConfigFiles from './ConfigFiles.vue';
import { t } from './messages.ts';

const emit = defineEmits<{ folders: [] }>();
const router = useRouter();
const [namespace, group, dataId] = [
  useQueryParam('namespace', defaultNamespace),
  useQueryParam('group', defaultGroup),
  useQueryParam('dataId'),
];
const selected = computed(() =>
  dataId.value ? { namespace: namespace.value, group: group.value, dataId: dataId.value } : undefined,
);
const filter = ref('');
const configs = useLive(
  ['files', 'configs'],
  async (input: { filter: string }) => ({ ...input, ...(await api.files.configs.query(input)) }),
  {
    args: () => ({ filter: filter.value }),
    keepPrevious: true,
  },
);
</script>

<template>
  <UiLive v-slot="{ data }" :of="configs">
    <UiEmpty
      v-if="data.total === 0 && !data.filter && !selected"
      :icon="HardDrive"
      :title="t('empty')"
      :hint="t('emptyHint')"
    >
      <UiButton variant="primary" :icon="FolderSearch" @click="emit('folders')">{{ t('addFolder') }}</UiButton>
      <UiButton to="/">{{ t('connect') }}</UiButton>
    </UiEmpty>
    <UiSplit v-else id="files.list" :size="270">
      <template #start>
        <div class="pane list">
          <div class="toolbar">
            <UiInput v-model="filter" type="search" :icon="Search" :label="t('filter')" :placeholder="t('filter')" />
          </div>
          <UiList
            v-if="data.total > 0"
            v-slot="{ row }"
            :rows="data.rows"
            :row-key="keyId"
            :row-height="44"
            :selected="selected && keyId(selected)"
            :label="t('tab.configs')"
            @select="router.push(filesLocation($event))"
          >
            <div class="name grow">
              <p class="truncate" :title="row.dataId">{{ row.dataId }}</p>
              <p class="where muted truncate">{{ row.namespace }} / {{ row.group }}</p>
            </div>
            <TriangleAlert v-if="row.misleading" class="warning" :size="14" role="img" :aria-label="t('misleading')" />
            <UiBadge v-if="row.overridden" tone="warn">{{ t('overridden') }}</UiBadge>
          </UiList>
          <UiEmpty v-else :title="t('noMatch')" />
          <UiCutOff :shown="data.rows.length" :total="data.total" filterable />
        </div>
      </template>
      <template #end>
        <ConfigFiles v-if="selected" :key="keyId(selected)" :config-key="selected" />
        <UiEmpty v-else :icon="HardDrive" :title="t('choose')" :hint="t('chooseHint')" />
      </template>
    </UiSplit>
  </UiLive>
</template>

<style scoped>
.list {
  background: var(--bg-subtle);
}
.name {
  line-height: 1.3;
}
.where {
  font-size: 11px;
}
</style>
