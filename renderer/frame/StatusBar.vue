<script setup lang="ts">
import { Lock, MemoryStick, MonitorSmartphone, Search } from 'lucide-vue-next';
import { api, useLive, useServer } from '../api/index.ts';
import { UiKbd, UiStatusItem } from '../kit/index.ts';
import { pages } from './features.ts';
import FeatureSlot from './FeatureSlot.vue';
import { t } from './messages.ts';
import { portLabel } from './port-names.ts';
import ServerState from './ServerState.vue';

defineEmits<{ palette: [] }>();
const { status } = useServer();
const clientCount = useLive(['clients'], () => api.system.clientCount.query());
const clientsView = pages.find(({ path }) => path === '/clients')?.path ?? '/';
</script>

<template>
  <footer class="row small" :aria-label="t('statusBar')">
    <UiStatusItem v-if="status.state !== 'loading'" to="/"><ServerState /></UiStatusItem>
    <template v-if="status.data && status.state !== 'stopped'">
      <UiStatusItem v-for="{ name, port } in status.data.nacos.ports" :key="name" to="/settings"
        >{{ portLabel(name) }} {{ port }}</UiStatusItem
      >
      <UiStatusItem :to="clientsView" :icon="MonitorSmartphone">{{
        t('clients', { count: clientCount.data ?? 0 })
      }}</UiStatusItem>
      <UiStatusItem
        v-if="!status.data.storage.dataDir && !status.data.storage.database"
        to="/settings"
        :icon="MemoryStick"
        >{{ t('inMemory') }}</UiStatusItem
      >
      <UiStatusItem v-if="status.data.storage.readOnlyReason" to="/" tone="danger" :icon="Lock">{{
        t('readOnly')
      }}</UiStatusItem>
    </template>
    <div class="notices row grow"><FeatureSlot name="statusBar" /></div>
    <button type="button" class="row muted" @click="$emit('palette')">
      <Search :size="13" aria-hidden="true" />
      {{ t('palette') }}
      <UiKbd keys="Mod K" />
    </button>
  </footer>
</template>

<style scoped>
footer {
  gap: 2px;
  padding: 0 6px;
}
.notices {
  gap: 4px;
  overflow-x: auto;
  scrollbar-width: none;
}
button {
  flex: none;
  gap: 6px;
  height: 22px;
  padding: 0 4px 0 7px;
  border-radius: 4px;
}
button:hover {
  background: var(--bg-hover);
  color: var(--text);
}
</style>
