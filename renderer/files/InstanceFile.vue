<script setup lang="ts">
import { computed } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiMenu, UiStatus, UiTable, UiTime, type Column } from '../kit/index.ts';
import { useFileMenu } from './file-menu.ts';
import { t } from './messages.ts';
import ProblemLines from './ProblemLines.vue';
import type { FileView, NamingInstance } from './types.ts';
import { fileLabel } from './values.ts';

const props = defineProps<{ file: FileView }>();
const menuOf = useFileMenu();
const instances = useLive([], ({ path }: FileView) => api.files.instances.query({ path }), {
  args: () => props.file,
  keepPrevious: true,
});
const rows = computed(() => (instances.data ?? []).map((instance, index) => ({ instance, id: String(index) })));
const stateOf = ({ enabled, healthy }: NamingInstance): 'disabled' | 'healthy' | 'unhealthy' =>
  enabled ? (healthy ? 'healthy' : 'unhealthy') : 'disabled';
const tones = { healthy: 'ok', unhealthy: 'danger', disabled: 'neutral' } as const;
const columns = computed((): Column<{ instance: NamingInstance }>[] => [
  {
    id: 'address',
    label: t('address'),
    width: '170px',
    mono: true,
    value: ({ instance }) => `${instance.ip}:${instance.port}`,
  },
  { id: 'state', label: t('state'), width: '110px', value: ({ instance }) => stateOf(instance) },
  { id: 'weight', label: t('weight'), width: '80px', value: ({ instance }) => instance.weight },
  { id: 'cluster', label: t('cluster'), width: '100px', value: ({ instance }) => instance.clusterName },
  {
    id: 'metadata',
    label: t('metadata'),
    mono: true,
    value: ({ instance }) =>
      Object.entries(instance.metadata)
        .map((entry) => entry.join('='))
        .join(', '),
  },
]);
</script>

<template>
  <section class="card file" :aria-label="fileLabel(file)">
    <header>
      <div class="row">
        <h3 class="grow">{{ fileLabel(file) }}</h3>
        <span v-if="file.instances !== null" class="small muted">{{
          t('instanceCount', { count: file.instances })
        }}</span>
        <UiTime class="small muted" :at="file.modifiedAt" />
        <UiMenu small :label="t('actionsFor', { name: fileLabel(file) })" :items="menuOf(file.path)" />
      </div>
      <p class="mono small muted">{{ file.path }}</p>
      <ProblemLines :problems="file.problems" />
    </header>
    <div v-if="rows.length > 0" class="table" :style="{ height: `${Math.min(rows.length, 8) * 32 + 29}px` }">
      <UiTable :rows="rows" :columns="columns" :row-key="({ id }) => id" :row-height="32" :label="fileLabel(file)">
        <template #state="{ row }">
          <UiStatus :tone="tones[stateOf(row.instance)]">{{ t(stateOf(row.instance)) }}</UiStatus>
        </template>
      </UiTable>
    </div>
  </section>
</template>

<style scoped>
.file {
  overflow: hidden;
}
header {
  padding: 8px 6px 10px 12px;
  overflow-wrap: anywhere;
}
.table {
  display: flex;
  flex-direction: column;
  border-top: 1px solid var(--border);
}
</style>
