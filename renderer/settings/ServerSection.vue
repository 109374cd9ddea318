<script setup lang="ts">
import { FolderOpen } from 'lucide-vue-next';
import { computed } from 'vue';
import { describeMessage, useServer } from '../api/index.ts';
import { portLabel } from '../frame/port-names.ts';
import { desktop, formatBytes, UiButton, UiFacts, UiLive, UiSection, useAction } from '../kit/index.ts';
import PortForm from './PortForm.vue';
import { t } from './messages.ts';

const { status } = useServer();
const dataDir = computed(() => status.data?.storage.dataDir);
const showFolder = useAction((path: string) => desktop?.showInFolder(path));
const facts = computed(() => {
  if (!status.data) return [];
  const { nacos, storage } = status.data;
  return [
    ...nacos.ports.map(({ name, port }) => ({ label: t('port', { name: portLabel(name) }), value: port, mono: true })),
    { label: t('console'), value: location.origin, mono: true },
    {
      label: t('dataDir'),
      value: dataDir.value ?? (storage.database ? '–' : t('inMemory')),
      mono: !!dataDir.value,
      copy: !!dataDir.value,
    },
    {
      label: t('database'),
      value:
        storage.database ??
        t('databaseSize', {
          used: formatBytes(storage.databaseBytes),
          limit: formatBytes(storage.maxDatabaseBytes),
        }),
    },
  ];
});
// The database grows without marking a topic.
void status.reload();
</script>

<template>
  <UiSection :title="t('server')" :hint="t('serverHint')">
    <template #actions>
      <UiButton v-if="desktop && dataDir" :icon="FolderOpen" @click="showFolder.run(dataDir)">{{
        t('showInFolder')
      }}</UiButton>
    </template>
    <UiLive v-slot="{ data: { nacos } }" :of="status">
      <PortForm
        :port="nacos.ports[0]?.port ?? 0"
        :running="nacos.state === 'running'"
        :problem="nacos.problem && describeMessage(nacos.problem)"
      />
      <UiFacts :facts="facts" />
    </UiLive>
  </UiSection>
</template>
