<script setup lang="ts">
import { FileCode, Plus } from 'lucide-vue-next';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { defaultGroup, defaultNamespace, keyId, type ConfigKey } from '../../server/formats/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { features } from '../frame/features.ts';
import { UiButton, UiEmpty, UiLive, UiMenu, UiPage, UiSelect, UiSplit, useQueryParam } from '../kit/index.ts';
import ConfigEditor from './ConfigEditor.vue';
import ConfigList from './ConfigList.vue';
import ConfigPanels from './ConfigPanels.vue';
import { configLocation } from './location.ts';
import { t } from './messages.ts';
import NewConfigDialog from './NewConfigDialog.vue';

const router = useRouter();
const namespace = useQueryParam('namespace', defaultNamespace);
const group = useQueryParam('group', defaultGroup);
const dataId = useQueryParam('dataId');
const panel = useQueryParam('panel');
const dialog = useQueryParam('dialog');
const selected = computed(() =>
  dataId.value ? { namespace: namespace.value, group: group.value, dataId: dataId.value } : undefined,
);

const namespaces = useLive(['namespaces'], () => api.configs.namespaces.query());
const namespaceOptions = computed(() => {
  const known = (namespaces.data ?? []).map(({ id, name }) => ({
    value: id,
    label: name === id ? id : `${name} (${id})`,
  }));
  return known.some(({ value }) => value === namespace.value)
    ? known
    : [...known, { value: namespace.value, label: namespace.value }];
});
const configs = useLive(['configs'], (input) => api.configs.list.query(input), {
  args: () => ({ namespace: namespace.value }),
});

const show = (key: ConfigKey): void => void router.push(configLocation(key, panel.value || undefined));
const showNamespace = (id: string): void => void router.push({ query: { namespace: id } });
</script>

<template>
  <UiPage :title="t('title')">
    <template #toolbar>
      <UiSelect
        class="namespace"
        :model-value="namespace"
        :options="namespaceOptions"
        :label="t('namespace')"
        @update:model-value="showNamespace"
      />
    </template>
    <template #actions>
      <UiMenu
        :label="t('namespaceActions')"
        :items="features.flatMap((feature) => feature.configActions?.({ namespace, keys: [] }, router) ?? [])"
      />
      <UiButton :icon="Plus" @click="dialog = 'new'">{{ t('new') }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="configs">
      <UiEmpty
        v-if="data.length === 0 && !selected"
        :icon="FileCode"
        :title="t('empty', { namespace })"
        :hint="t('emptyHint')"
      >
        <UiButton variant="primary" :icon="Plus" @click="dialog = 'new'">{{ t('new') }}</UiButton>
        <UiButton to="/">{{ t('connect') }}</UiButton>
      </UiEmpty>
      <UiSplit v-else id="configs.list" :size="260">
        <template #start
          ><ConfigList :namespace="namespace" :configs="data" :selected="selected" @select="show"
        /></template>
        <template #end>
          <UiSplit v-if="selected" id="configs.panels" fixed="end" :size="290" :min="240">
            <template #start
              ><ConfigEditor :key="keyId(selected)" :config-key="selected" @deleted="showNamespace(namespace)"
            /></template>
            <template #end><ConfigPanels :config-key="selected" /></template>
          </UiSplit>
          <UiEmpty v-else :icon="FileCode" :title="t('choose')" :hint="t('chooseHint')" />
        </template>
      </UiSplit>
    </UiLive>
    <NewConfigDialog
      v-if="dialog === 'new'"
      :namespace="namespace"
      @close="dialog = ''"
      @created="router.replace(configLocation($event))"
    />
  </UiPage>
</template>

<style scoped>
.namespace {
  width: 170px;
}
</style>
