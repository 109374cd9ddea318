<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, useLive } from '../api/index.ts';
import { toast, UiCheckbox, UiDialog, UiField, UiPathInput, useAction } from '../kit/index.ts';
import NamespaceInput from '../pickers/NamespaceInput.vue';
import { t } from './messages.ts';

const props = defineProps<{ initialNamespace: string }>();
const emit = defineEmits<{ close: []; linked: [id: string] }>();

const path = ref('');
const namespace = ref(props.initialNamespace);
const exportFirst = ref(false);
const namespaces = useLive(['namespaces', 'configs'], () => api.configs.namespaces.query());
const hasConfigs = computed(() =>
  namespaces.data?.some(({ id, configCount }) => id === namespace.value && configCount > 0),
);

const add = useAction(
  async () => {
    const input = { path: path.value, namespace: namespace.value };
    if (exportFirst.value && hasConfigs.value) await api.transfer.save.mutate({ ...input, policy: 'skip' });
    const link = await api.links.add.mutate(input);
    toast(t('linked', { path: link.path }), { tone: 'ok' });
    emit('linked', link.id);
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('add')"
    :width="520"
    :action="t('addAction')"
    :busy="add.busy"
    :error="add.error"
    @update:open="emit('close')"
    @submit="add.run()"
  >
    <UiField :label="t('folder')" :hint="t('folderHint')"
      ><UiPathInput v-model="path" placeholder="~/shop/configs" required
    /></UiField>
    <UiField :label="t('namespace')"><NamespaceInput v-model.trim="namespace" required /></UiField>
    <UiCheckbox v-if="hasConfigs" v-model="exportFirst">{{ t('exportFirst') }}</UiCheckbox>
  </UiDialog>
</template>
