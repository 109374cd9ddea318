<script setup lang="ts">
import { ArchiveRestore, Eraser, FilePen, FolderSearch } from 'lucide-vue-next';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiMenu, UiPage, UiTabs, useQueryParam } from '../kit/index.ts';
import { filesLocation } from '../locations/files.ts';
import ChangesTab from './ChangesTab.vue';
import ConfigsTab from './ConfigsTab.vue';
import FoldersDialog from './FoldersDialog.vue';
import { t } from './messages.ts';
import NamingTab from './NamingTab.vue';
import OverrideDialog from './OverrideDialog.vue';
import { usePendingChange } from './pending.ts';
import ProblemsTab from './ProblemsTab.vue';
import RecoverDialog from './RecoverDialog.vue';

const router = useRouter();
const changes = usePendingChange();
const tab = useQueryParam('tab', 'configs');
const dialog = useQueryParam('dialog');
const problems = useLive(['files', 'configs'], () => api.files.problems.query());
const tabs = computed(() =>
  (['configs', 'naming', 'problems', 'changes'] as const).map((value) => ({
    value,
    label: t(`tab.${value}`),
    count: value === 'problems' && problems.data?.total ? problems.data.total : undefined,
  })),
);
const menu = computed(() =>
  (['clearOutdated', 'clearAll'] as const).map((name) => ({
    label: t(name),
    icon: Eraser,
    run: () =>
      changes.confirm(t(name), t('remove'), { action: 'clear-snapshots', onlyOutdated: name === 'clearOutdated' }),
  })),
);

let created: ConfigKey | undefined;
function closeOverride(): void {
  if (created) void router.replace(filesLocation(created));
  else dialog.value = '';
  created = undefined;
}
const noteCreated = (key: ConfigKey): void => void (created = key);
</script>

<template>
  <UiPage :title="t('title')">
    <template #actions>
      <UiButton variant="ghost" :icon="FolderSearch" @click="dialog = 'folders'">{{ t('folders') }}</UiButton>
      <UiButton :icon="ArchiveRestore" @click="dialog = 'recover'">{{ t('recover') }}</UiButton>
      <UiButton :icon="FilePen" @click="dialog = 'override'">{{ t('newOverride') }}</UiButton>
      <UiMenu :label="t('more')" :items="menu" />
    </template>
    <UiTabs v-model="tab" :tabs="tabs" :label="t('title')">
      <NamingTab v-if="tab === 'naming'" />
      <ProblemsTab v-else-if="tab === 'problems'" :problems="problems" />
      <ChangesTab v-else-if="tab === 'changes'" />
      <ConfigsTab v-else @folders="dialog = 'folders'" />
    </UiTabs>
    <FoldersDialog v-if="dialog === 'folders'" @close="dialog = ''" />
    <RecoverDialog v-else-if="dialog === 'recover'" @close="dialog = ''" />
    <OverrideDialog v-else-if="dialog === 'override'" @applied="noteCreated" @close="closeOverride" />
  </UiPage>
</template>
