<script setup lang="ts">
import { Network, Plus, Power, PowerOff, RotateCw, TriangleAlert } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { api, useLive } from '../api/index.ts';
import {
  UiBadge,
  UiButton,
  UiEmpty,
  UiList,
  UiLive,
  UiSelect,
  UiSplit,
  UiStatus,
  useQueryParam,
} from '../kit/index.ts';
import InstancesDialog from './InstancesDialog.vue';
import { t } from './messages.ts';
import { usePendingChange } from './pending.ts';
import ProblemLines from './ProblemLines.vue';
import ServiceFiles from './ServiceFiles.vue';
import SwitchDialog from './SwitchDialog.vue';
import type { ServiceView } from './types.ts';

const changes = usePendingChange();
const folders = useLive(['files'], () => api.files.naming.query());
const [folderParam, serviceParam] = [useQueryParam('folder'), useQueryParam('service')];
const naming = computed(() => {
  const all = folders.data ?? [];
  return all.find(({ folder }) => folder === folderParam.value) ?? all.find(({ onFor }) => onFor) ?? all[0];
});
const options = computed(() =>
  (folders.data ?? []).map(({ folder, namespace, readers }) => ({ value: folder, label: `${namespace} · ${readers}` })),
);
const serviceId = computed(() => {
  const services = naming.value?.services ?? [];
  return (services.find(({ id }) => id === serviceParam.value) ?? services[0])?.id;
});
const service = useLive(['files'], (input: { folder: string; id: string }) => api.files.service.query(input), {
  args: () => (naming.value && serviceId.value ? { folder: naming.value.folder, id: serviceId.value } : undefined),
});

const switching = ref(false);
const editing = ref<{ service?: ServiceView }>();
const turnOff = (folder: string): void =>
  changes.confirm(t('turnOffTitle'), t('turnOff'), { action: 'switch', on: false, folder });
</script>

<template>
  <UiLive :of="folders">
    <UiEmpty v-if="!naming" :icon="Network" :title="t('noNaming')" :hint="t('noNamingHint')">
      <UiButton :icon="Plus" @click="editing = {}">{{ t('addService') }}</UiButton>
    </UiEmpty>
    <div v-else class="pane">
      <div class="toolbar">
        <UiSelect
          class="folder"
          :model-value="naming.folder"
          :options="options"
          :label="t('namespace')"
          @update:model-value="folderParam = $event"
        />
        <span class="mono small muted truncate grow" :title="naming.folder">{{ naming.folder }}</span>
        <template v-if="naming.hasSwitch">
          <UiStatus :tone="naming.onFor ? 'warn' : 'neutral'" role="status">
            {{ naming.onFor ? t('failoverOn', { readers: naming.onFor }) : t('failoverOff') }}
          </UiStatus>
          <UiButton small :icon="naming.onFor ? RotateCw : Power" @click="switching = true">{{
            t(naming.onFor ? 'turnOnAgain' : 'turnOn')
          }}</UiButton>
          <UiButton v-if="naming.onFor" small :icon="PowerOff" @click="turnOff(naming.folder)">{{
            t('turnOff')
          }}</UiButton>
        </template>
        <span v-else class="muted small">{{ t('noSwitch') }}</span>
      </div>
      <div
        v-for="file in naming.switches.filter(({ problems }) => problems.length > 0)"
        :key="file.path"
        class="switch"
      >
        <p class="mono small muted truncate" :title="file.path">{{ file.path }}</p>
        <ProblemLines :problems="file.problems" />
      </div>
      <UiSplit id="files.services" :size="270">
        <template #start>
          <div class="pane list">
            <UiList
              v-slot="{ row }"
              :rows="naming.services"
              :row-key="({ id }) => id"
              :row-height="32"
              :selected="serviceId"
              :label="t('services')"
              @select="serviceParam = $event.id"
            >
              <span class="grow truncate" :title="row.id">{{ row.id.replace('DEFAULT_GROUP@@', '') }}</span>
              <TriangleAlert
                v-if="row.misleading"
                class="warning"
                :size="14"
                role="img"
                :aria-label="t('misleading')"
              />
              <UiBadge v-if="row.hasFailover" :tone="naming.onFor ? 'warn' : 'neutral'">{{
                t('kind.naming-failover')
              }}</UiBadge>
            </UiList>
            <div v-if="naming.hasSwitch" class="add">
              <UiButton small variant="ghost" :icon="Plus" @click="editing = {}">{{ t('addService') }}</UiButton>
            </div>
          </div>
        </template>
        <template #end>
          <UiLive v-if="serviceId" v-slot="{ data }" :of="service">
            <ServiceFiles
              v-if="data"
              :service="data"
              :editable="naming.hasSwitch"
              @edit="editing = { service: data }"
            />
          </UiLive>
          <UiEmpty v-else :icon="Network" :title="t('noServices')" :hint="t('noNamingHint')" />
        </template>
      </UiSplit>
    </div>
    <SwitchDialog v-if="switching && naming" :naming="naming" @close="switching = false" />
    <InstancesDialog v-if="editing" :naming="naming" :service="editing.service" @close="editing = undefined" />
  </UiLive>
</template>

<style scoped>
.folder {
  width: 254px;
}
.list {
  background: var(--bg-subtle);
}
.switch {
  padding: 8px 12px;
  border-bottom: 1px solid var(--border);
}
.add {
  padding: 6px;
  border-top: 1px solid var(--border);
}
</style>
