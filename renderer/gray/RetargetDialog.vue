<script setup lang="ts">
import { shallowRef } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { GrayTarget } from '../../server/model/config.ts';
import type { Audience } from '../../server/model/gray-target.ts';
import { api } from '../api/index.ts';
import AudienceEditor from '../audience/AudienceEditor.vue';
import { announce } from '../editing/undo.ts';
import { UiDialog, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { configKey, name } = defineProps<{ configKey: ConfigKey; name: string; existing: readonly GrayTarget[] }>();
const emit = defineEmits<{ close: [] }>();
const audience = shallowRef<Audience>();
const save = useAction(
  async () => {
    if (!audience.value) return;
    const result = await api.gray.retarget.mutate({ ...configKey, name, audience: audience.value });
    announce(t('retargeted', result), result);
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('retargetTitle', { name })"
    :width="760"
    :action="t('save')"
    :busy="save.busy"
    :disabled="!audience"
    :error="save.error"
    @update:open="emit('close')"
    @submit="save.run()"
  >
    <AudienceEditor :config-key="configKey" :existing="existing" :replaces="name" @change="audience = $event" />
  </UiDialog>
</template>
