<script setup lang="ts">
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import ChangeView from '../editing/ChangeView.vue';
import { announce } from '../editing/undo.ts';
import { UiButton, UiDialog, UiDialogPane, UiLive, UiNotice, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { configKey, name } = defineProps<{ configKey: ConfigKey; name: string }>();
const emit = defineEmits<{ close: []; merge: [] }>();
const release = useLive([], () => api.gray.get.query({ ...configKey, name }));

const promote = useAction(
  async () => {
    if (!release.data) return;
    const { seen, overtaken: dropNewer } = release.data;
    try {
      announce(t('promoted', { name }), await api.gray.promote.mutate({ ...configKey, name, seen, dropNewer }));
    } catch (error) {
      await release.reload();
      throw error;
    }
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('promoteTitle', { name })"
    :width="920"
    :action="t(release.data?.overtaken ? 'promoteAnyway' : 'promote')"
    :danger="release.data?.overtaken"
    :busy="promote.busy"
    :disabled="!release.data"
    :error="promote.error"
    @update:open="emit('close')"
    @submit="promote.run()"
  >
    <UiNotice v-if="release.data?.overtaken" tone="warn">
      {{ t('overtaken') }}
      <template #actions
        ><UiButton small @click="emit('merge')">{{ t('mergeAsDraft') }}</UiButton></template
      >
    </UiNotice>
    <UiDialogPane>
      <UiLive v-slot="{ data }" :of="release">
        <ChangeView
          :before="data.formal"
          :after="data.content"
          :before-label="t('formal')"
          :after-label="name"
          :type="data.type"
        />
      </UiLive>
    </UiDialogPane>
    <p class="muted small">{{ t('promoteHint') }}</p>
  </UiDialog>
</template>
