<script setup lang="ts">
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import ChangeView from '../editing/ChangeView.vue';
import { announce } from '../editing/undo.ts';
import { UiDialog, UiDialogPane, UiLive, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { configKey, name } = defineProps<{ configKey: ConfigKey; name: string }>();
const emit = defineEmits<{ close: [] }>();
const release = useLive([], () => api.gray.get.query({ ...configKey, name }));

const promote = useAction(
  async () => {
    if (!release.data) return;
    const { md5, formalMd5 } = release.data;
    try {
      announce(t('promoted', { name }), await api.gray.promote.mutate({ ...configKey, name, md5, formalMd5 }));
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
    :action="t('promote')"
    :busy="promote.busy"
    :disabled="!release.data"
    :error="promote.error"
    @update:open="emit('close')"
    @submit="promote.run()"
  >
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
