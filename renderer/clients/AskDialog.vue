<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { api, useLive } from '../api/index.ts';
import { UiDialog, UiDialogPane, UiDiff, UiFacts, UiLive, UiNotice, UiSegmented } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ id: string; configKey: ConfigKey }>();
const emit = defineEmits<{ close: [] }>();
// No topics: every question is a request to the user's app.
const answer = useLive([], (query) => api.clients.ask.query(query), {
  args: () => ({ id: props.id, key: props.configKey }),
});
const source = ref<'memory' | 'snapshot'>('memory');
const sources = computed(() => (['memory', 'snapshot'] as const).map((value) => ({ value, label: t(value) })));
</script>

<template>
  <UiDialog open :title="t('askTitle', { name: configKey.dataId })" :width="820" @update:open="emit('close')">
    <UiLive v-slot="{ data }" :of="answer">
      <UiFacts
        :facts="[
          ...(['server', 'memory', 'snapshot'] as const).map((name) => ({
            label: t(name),
            value: data[name].md5 || t('nothing'),
            mono: true,
          })),
          { label: t('snapshotDir'), value: data.snapshotDir, mono: true, copy: true },
        ]"
      />
      <div class="row"><UiSegmented v-model="source" :options="sources" :label="t('compare')" /></div>
      <UiNotice v-if="data[source].content === null">{{ t(`absent.${source}`) }}</UiNotice>
      <UiNotice v-else-if="data[source].md5 === data.server.md5" tone="ok">{{ t('same') }}</UiNotice>
      <UiDialogPane v-if="data[source].content !== null" height="280px">
        <UiDiff
          :before="data.server.content ?? ''"
          :after="data[source].content ?? ''"
          :before-label="t('server')"
          :after-label="t(source)"
          :language="typeFromExtension(configKey.dataId)"
        />
      </UiDialogPane>
    </UiLive>
  </UiDialog>
</template>
