<script setup lang="ts">
import { Plus, X } from 'lucide-vue-next';
import { computed, reactive, ref } from 'vue';
import { defaultGroup, defaultNamespace } from '../../server/model/config-key.ts';
import { api } from '../api/index.ts';
import { toast, UiButton, UiCheckbox, UiField, UiIconButton, UiInput, UiNotice, useAction } from '../kit/index.ts';
import ChangeDialog from './ChangeDialog.vue';
import { t } from './messages.ts';
import type { ChangeRequest, NamingInstance, NamingView, ServiceView } from './types.ts';

/** Without `service` it asks for one, and without `naming` for a namespace too. */
const props = defineProps<{ naming?: NamingView; service?: ServiceView }>();
const emit = defineEmits<{ close: [] }>();
const name = reactive({ group: defaultGroup, service: '', ...props.service?.name });
const namespace = ref(props.naming?.namespace ?? defaultNamespace);

/** Metadata is edited as JSON, since its values can hold any separator. */
const rowOf = (instance: NamingInstance): { instance: NamingInstance; metadata: string } => ({
  instance,
  metadata: Object.keys(instance.metadata).length > 0 ? JSON.stringify(instance.metadata) : '',
});
const rows = ref<ReturnType<typeof rowOf>[]>([]);
const addRow = (): void =>
  void rows.value.push(
    rowOf({
      ip: '127.0.0.1',
      port: 8080,
      weight: 1,
      healthy: true,
      enabled: true,
      clusterName: 'DEFAULT',
      metadata: {},
    }),
  );

const load = useAction(async (path?: string) => {
  const instances = await (path
    ? api.files.instances.query({ path })
    : api.files.registered.query({ ...name, namespace: namespace.value }));
  if (instances.length > 0) rows.value = instances.map(rowOf);
  else toast(t('noInstancesThere'));
});
const start = [...(props.service?.failover ?? []), props.service?.cache].find((file) => file?.instances);
if (start) void load.run(start.path);
else addRow();

const instances = computed(() => {
  try {
    return rows.value.map(({ instance, metadata }) => ({
      ...instance,
      metadata: JSON.parse(metadata.trim() || '{}') as NamingInstance['metadata'],
    }));
  } catch {
    return undefined;
  }
});
const request = computed((): ChangeRequest | undefined => {
  if (!instances.value || load.busy || name.service.trim() === '') return undefined;
  return {
    action: 'set-instances',
    folder: props.naming?.folder,
    namespace: namespace.value.trim(),
    name: { ...name, group: name.group.trim(), service: name.service.trim() },
    instances: instances.value,
  };
});
const headings = ['host', 'port', 'weight', 'cluster', 'metadata', 'healthy', 'enabled'] as const;
</script>

<template>
  <ChangeDialog
    :title="service ? t('dataTitle', { service: service.name.service }) : t('addService')"
    :action="t('writeFile')"
    :request="request"
    :width="880"
    @close="emit('close')"
  >
    <div v-if="!service" class="row names">
      <UiField :label="t('service')"><UiInput v-model="name.service" mono required /></UiField>
      <UiField :label="t('group')"><UiInput v-model="name.group" mono required /></UiField>
      <UiField v-if="!naming" :label="t('namespace')"><UiInput v-model="namespace" mono /></UiField>
    </div>
    <div class="grid">
      <span v-for="heading in headings" :key="heading" class="small muted" aria-hidden="true">{{ t(heading) }}</span>
      <span />
      <template v-for="(row, index) in rows" :key="index">
        <UiInput v-model="row.instance.ip" mono required :label="`${t('host')} ${index + 1}`" />
        <UiInput
          v-model="row.instance.port"
          type="number"
          min="0"
          max="65535"
          required
          :label="`${t('port')} ${index + 1}`"
        />
        <UiInput
          v-model="row.instance.weight"
          type="number"
          min="0"
          step="any"
          required
          :label="`${t('weight')} ${index + 1}`"
        />
        <UiInput v-model="row.instance.clusterName" mono required :label="`${t('cluster')} ${index + 1}`" />
        <UiInput v-model="row.metadata" mono placeholder='{"zone":"a"}' :label="`${t('metadata')} ${index + 1}`" />
        <UiCheckbox v-model="row.instance.healthy" :label="`${t('healthy')} ${index + 1}`" />
        <UiCheckbox v-model="row.instance.enabled" :label="`${t('enabled')} ${index + 1}`" />
        <UiIconButton small :icon="X" :label="`${t('remove')} ${index + 1}`" @click="rows.splice(index, 1)" />
      </template>
    </div>
    <div class="row">
      <UiButton small :icon="Plus" @click="addRow">{{ t('addInstance') }}</UiButton>
      <span class="grow" />
      <UiButton v-if="service?.cache" small variant="ghost" @click="load.run(service.cache.path)">{{
        t('fill.cache')
      }}</UiButton>
      <UiButton small variant="ghost" @click="load.run()">{{ t('fill.registry') }}</UiButton>
    </div>
    <UiNotice v-if="!instances" tone="warn">{{ t('badMetadata') }}</UiNotice>
  </ChangeDialog>
</template>

<style scoped>
.names > * {
  flex: 1;
}
.grid {
  display: grid;
  grid-template-columns: 160px 90px 76px 110px minmax(0, 1fr) auto auto auto;
  gap: 6px 8px;
  align-items: center;
}
</style>
