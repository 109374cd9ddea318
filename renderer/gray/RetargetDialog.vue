<script setup lang="ts">
import { shallowRef } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { Audience } from '../../server/model/gray-target.ts';
import { api, type Outputs } from '../api/index.ts';
import AudienceEditor from '../audience/AudienceEditor.vue';
import { announce } from '../editing/undo.ts';
import { UiDialog, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { configKey, name, existing } = defineProps<{
  configKey: ConfigKey;
  name: string;
  existing: Outputs['gray']['list'];
}>();
const emit = defineEmits<{ close: [] }>();
const audience = shallowRef<Audience>();
let seen = existing[0]?.seen;
const save = useAction(
  async () => {
    if (!audience.value) return;
    const request = { ...configKey, name, audience: audience.value, seen };
    // After a refusal the user knows of the change, and may save over it.
    seen = existing[0]?.seen;
    const result = await api.gray.retarget.mutate(request);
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
