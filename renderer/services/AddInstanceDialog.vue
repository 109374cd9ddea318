<script setup lang="ts">
import { reactive } from 'vue';
import { defaultCluster, maxWeight, type ServiceKey } from '../../server/model/service.ts';
import { api } from '../api/index.ts';
import { UiDialog, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ serviceKey: ServiceKey }>();
const emit = defineEmits<{ close: []; added: [key: ServiceKey] }>();

const key = reactive({ ...props.serviceKey });
const instance = reactive({ ip: '127.0.0.1', port: 8080, cluster: defaultCluster, weight: 1, metadata: '' });
const add = useAction(
  async () => {
    const trimmed = { namespace: key.namespace.trim(), group: key.group.trim(), name: key.name.trim() };
    await api.services.addStatic.mutate({ key: trimmed, ...instance });
    emit('added', trimmed);
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('addStatic')"
    :action="t('add')"
    :busy="add.busy"
    :error="add.error"
    @submit="add.run()"
    @update:open="emit('close')"
  >
    <p class="muted">{{ t('addStaticHint') }}</p>
    <UiField :label="t('service')"><UiInput v-model="key.name" mono required autofocus /></UiField>
    <div class="fields">
      <UiField :label="t('group')"><UiInput v-model="key.group" mono required /></UiField>
      <UiField :label="t('namespace')"><UiInput v-model="key.namespace" mono required /></UiField>
      <UiField :label="t('ip')"><UiInput v-model="instance.ip" mono required /></UiField>
      <UiField :label="t('port')"
        ><UiInput v-model="instance.port" type="number" min="1" max="65535" required
      /></UiField>
      <UiField :label="t('cluster')"><UiInput v-model="instance.cluster" mono required /></UiField>
      <UiField :label="t('weight')">
        <UiInput v-model="instance.weight" type="number" min="0" :max="maxWeight" step="any" required />
      </UiField>
    </div>
    <UiField :label="t('metadata')" :hint="t('metadataHint')">
      <UiInput v-model="instance.metadata" mono placeholder="version=2,zone=a" />
    </UiField>
  </UiDialog>
</template>
