<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core';
import { Boxes, Copy, FileCode, GitCompareArrows, PanelRight, Plus } from 'lucide-vue-next';
import { computed, shallowRef, watch } from 'vue';
import { useRouter } from 'vue-router';
import { defaultGroup, defaultNamespace, keyId, namespaceOf, type ConfigKey } from '../../server/model/config-key.ts';
import { api } from '../api/index.ts';
import { features, useUrlView } from '../frame/features.ts';
import {
  UiButton,
  UiEmpty,
  UiIconButton,
  UiMenu,
  UiPage,
  UiSplit,
  useQueryParam,
  type MenuItem,
} from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import NamespaceSelect from '../pickers/NamespaceSelect.vue';
import ConfigBrowser from './ConfigBrowser.vue';
import ConfigEditor from './ConfigEditor.vue';
import ConfigPanels from './ConfigPanels.vue';
import ConfigTabs from './ConfigTabs.vue';
import CopyDialog from './CopyDialog.vue';
import { t } from './messages.ts';
import NewConfigDialog from './NewConfigDialog.vue';
import { useTabs } from './tabs.ts';

const router = useRouter();
const tabs = useTabs();
const spelledNamespace = useQueryParam('namespace', defaultNamespace);
const namespace = computed(() => namespaceOf(spelledNamespace.value));
const group = useQueryParam('group', defaultGroup);
const dataId = useQueryParam('dataId');
const panel = useQueryParam('panel');
const dialog = useQueryParam('dialog');
const configView = useUrlView('configViews');
const namespaceView = useUrlView('namespaceViews');
const namespaceDialog = useUrlView('namespaceDialogs');
const panelsShown = useLocalStorage('confdesk.configs.panels', true);
const empty = shallowRef(false);
const cloning = shallowRef<ConfigKey[]>();

const selected = computed(() =>
  dataId.value ? { namespace: namespace.value, group: group.value, dataId: dataId.value } : undefined,
);
watch(
  () => selected.value && keyId(selected.value),
  () => selected.value && tabs.open(selected.value),
  { immediate: true },
);
// A link to a panel must show it.
watch(panel, (id) => id && (panelsShown.value = true), { immediate: true });

const show = (key: ConfigKey, line?: number): void =>
  void router.push(configLocation(key, panel.value || undefined, line));
const showNamespace = (id: string): void => void router.push({ query: { namespace: id } });

function close(key: ConfigKey): void {
  const next = tabs.close(key);
  if (!selected.value || keyId(key) !== keyId(selected.value)) return;
  if (next) show(next);
  else showNamespace(namespace.value);
}

function showCreated(key: ConfigKey): void {
  tabs.open(key, true);
  void router.replace(configLocation(key));
}

const contributed = computed(() =>
  features.flatMap(
    (feature) => feature.configActions?.({ namespace: namespace.value, keys: [], empty: empty.value }, router) ?? [],
  ),
);
const actions = computed<MenuItem[]>(() => [
  ...contributed.value,
  {
    label: t('cloneNamespace'),
    icon: Copy,
    disabled: empty.value,
    run: async () => (cloning.value = await api.configs.keys.query({ namespace: namespace.value })),
  },
  {
    label: t('compareNamespaces'),
    icon: GitCompareArrows,
    run: () => router.push({ query: { namespace: namespace.value, compare: defaultNamespace } }),
  },
  { label: t('manageNamespaces'), icon: Boxes, run: () => (dialog.value = 'namespaces') },
]);
</script>

<template>
  <UiPage :title="t('title')">
    <template #toolbar>
      <NamespaceSelect
        class="namespace"
        :model-value="namespace"
        :label="t('namespace')"
        @update:model-value="showNamespace"
      />
      <UiIconButton :icon="Boxes" :label="t('manageNamespaces')" @click="dialog = 'namespaces'" />
    </template>
    <template #actions>
      <UiMenu :label="t('namespaceActions')" :items="actions" show-label />
      <UiButton :icon="Plus" @click="dialog = 'new'">{{ t('new') }}</UiButton>
    </template>
    <component :is="namespaceView" v-if="namespaceView" />
    <UiSplit v-else id="configs.list" :size="256" :min="200">
      <template #start>
        <ConfigBrowser
          :key="namespace"
          v-model:empty="empty"
          :namespace="namespace"
          :selected="selected"
          @open="show"
        />
      </template>
      <template #end>
        <UiSplit id="configs.panels" fixed="end" :size="312" :min="240">
          <template #start>
            <ConfigTabs v-if="tabs.tabs.length > 0" :selected="selected" @close="close">
              <UiIconButton
                v-if="selected"
                :icon="PanelRight"
                :label="t('panels')"
                :pressed="panelsShown"
                @click="panelsShown = !panelsShown"
              />
            </ConfigTabs>
            <template v-if="selected">
              <component :is="configView" v-if="configView" :key="keyId(selected)" :config-key="selected" />
              <ConfigEditor
                v-show="!configView"
                :key="keyId(selected)"
                :config-key="selected"
                @gone="close"
                @moved="showCreated"
              />
            </template>
            <UiEmpty v-else-if="empty" :icon="FileCode" :title="t('empty', { namespace })" :hint="t('emptyHint')">
              <div class="row starts">
                <UiButton variant="primary" :icon="Plus" @click="dialog = 'new'">{{ t('new') }}</UiButton>
                <UiButton
                  v-for="item in contributed.filter(({ disabled }) => !disabled)"
                  :key="item.label"
                  :icon="item.icon"
                  @click="item.run()"
                  >{{ item.label }}</UiButton
                >
                <UiButton to="/">{{ t('connect') }}</UiButton>
              </div>
            </UiEmpty>
            <UiEmpty v-else :icon="FileCode" :title="t('choose')" :hint="t('chooseHint')" />
          </template>
          <template v-if="selected && panelsShown" #end><ConfigPanels :config-key="selected" /></template>
        </UiSplit>
      </template>
    </UiSplit>
    <NewConfigDialog
      v-if="dialog === 'new'"
      :namespace="namespace"
      :group="selected?.group"
      @close="dialog = ''"
      @created="showCreated"
    />
    <component :is="namespaceDialog" v-if="namespaceDialog" @close="dialog = ''" @show="showNamespace" />
    <CopyDialog
      v-if="cloning"
      :namespace="namespace"
      :keys="cloning"
      @close="cloning = undefined"
      @done="showNamespace($event.namespace)"
    />
  </UiPage>
</template>

<style scoped>
.namespace {
  width: 180px;
}
.starts {
  flex-wrap: wrap;
  justify-content: center;
  max-width: 520px;
}
</style>
