<script setup lang="ts">
import type { ConfigKey } from '../../server/model/config-key.ts';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { api, useLive } from '../api/index.ts';
import { toast, UiButton, UiDialog, UiDialogPane, UiDiff, UiLive, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ linkId: string; configKey: ConfigKey; path: string }>();
const emit = defineEmits<{ close: [] }>();

const target = { id: props.linkId, key: props.configKey };
// Not live: a side that changes after the user has read it must fail the choice, not slip into it.
const sides = useLive([], () => api.links.sides.query(target));
const keep = useAction(
  async (winner: 'config' | 'file') => {
    if (!sides.data) return;
    const { fileSeen, configSeen } = sides.data;
    const { undo } = await api.links.resolve
      .mutate({ ...target, winner, fileSeen, configSeen })
      .catch(async (error: unknown) => {
        await sides.reload();
        throw error;
      });
    toast(t(winner === 'config' ? 'wroteBack' : 'usedFile', { path: props.path }), {
      tone: 'ok',
      undo: () => api.configs.undo.mutate({ undo }),
    });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('compareTitle', { path })"
    :width="940"
    :action="t('writeBack')"
    :disabled="!sides.data?.configSeen"
    :busy="keep.busy"
    :error="keep.error"
    @update:open="emit('close')"
    @submit="keep.run('config')"
  >
    <UiDialogPane height="46vh">
      <UiLive v-slot="{ data }" :of="sides">
        <UiDiff
          :before="data.file"
          :after="data.config"
          :before-label="t('fileSide')"
          :after-label="t('configSide')"
          :language="typeFromExtension(configKey.dataId)"
        />
      </UiLive>
    </UiDialogPane>
    <template #actions>
      <UiButton :disabled="!sides.data?.fileSeen || keep.busy" @click="keep.run('file')">{{ t('useFile') }}</UiButton>
    </template>
  </UiDialog>
</template>
