<script setup lang="ts">
import { computedAsync, onKeyStroke } from '@vueuse/core';
import { computed, ref, shallowRef } from 'vue';
import type { Audience } from '../../server/model/gray-target.ts';
import { api, describeMessage, useLive } from '../api/index.ts';
import AudienceEditor from '../audience/AudienceEditor.vue';
import ReachList from '../audience/ReachList.vue';
import ChangeView from '../editing/ChangeView.vue';
import { useDrafts } from '../editing/drafts.ts';
import { isSaveKey } from '../editing/save-key.ts';
import { announce } from '../editing/undo.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import { analyst } from '../kit/editor/analysis.ts';
import { UiDialog, UiDialogPane, UiNotice, UiSegmented, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import type { OpenConfig } from './open-config.ts';

const { config, gray } = defineProps<{ config: OpenConfig; gray: boolean }>();
const emit = defineEmits<{ close: []; published: [gray: boolean] }>();
const { key } = config;
const drafts = useDrafts();
const toGray = ref(gray);
const audience = shallowRef<Audience>();
// What is reviewed is what is published, whatever another window does to the draft meanwhile.
const { text, published, type } = config;
const seen = config.live.data?.seen;
const stale = computed(() => config.overtaken || config.live.data?.seen[0]?.fingerprint !== seen?.[0]?.fingerprint);

const reach = useLive(['clients', 'configs', 'faults', 'switches'], () => api.configs.reach.query(key));
const problems = computedAsync(() => analyst.ask('validate', text, type).catch(() => []));
const error = computed(() => problems.value?.find(({ severity }) => severity === 'error'));
const ready = computed(
  () =>
    problems.value !== undefined &&
    text !== '' &&
    !stale.value &&
    (toGray.value ? audience.value !== undefined : text !== published.content),
);

const publish = useAction(
  async () => {
    if (!ready.value) return;
    await drafts.save(key);
    if (toGray.value && audience.value) {
      const result = await api.gray.publish.mutate({ ...key, content: text, audience: audience.value, seen });
      announce(t('publishedGray', result), result);
    } else {
      announce(t('published', { ...key }), await api.configs.publish.mutate({ ...key, content: text, seen }));
    }
    await config.live.reload();
    emit('published', toGray.value);
  },
  { inline: true },
);
// The key that opened the review confirms it too, but never a text with errors.
onKeyStroke(isSaveKey, (event) => {
  if (!event.repeat && !error.value) void publish.run();
});
</script>

<template>
  <UiDialog
    open
    :title="t('publishTitle', { ...key })"
    :width="920"
    :action="t(error ? 'publishAnyway' : toGray ? 'publishGray' : 'publish')"
    :danger="error !== undefined"
    :busy="publish.busy"
    :disabled="!ready"
    :error="publish.error"
    @update:open="emit('close')"
    @submit="publish.run()"
  >
    <UiNotice v-if="stale && !publish.busy" tone="warn">{{ t('overtaken') }}</UiNotice>
    <UiNotice v-else-if="text === ''" tone="warn">{{ t('emptyContent') }}</UiNotice>
    <UiNotice v-else-if="error" tone="danger">{{
      t('problemAt', { line: error.line, problem: describeMessage(error.reason) })
    }}</UiNotice>
    <UiDialogPane :height="toGray ? 'min(300px, 32vh)' : 'min(560px, 50vh)'">
      <ChangeView
        :before="published.content"
        :after="text"
        :before-label="t('onServer')"
        :after-label="t('yours')"
        :type="type"
      />
    </UiDialogPane>
    <div class="row">
      <strong>{{ t('releaseTo') }}</strong>
      <UiSegmented
        v-model="toGray"
        :label="t('releaseTo')"
        :options="[
          { value: false, label: t('everyone') },
          { value: true, label: t('someClients') },
        ]"
      />
    </div>
    <AudienceEditor
      v-if="toGray"
      :config-key="key"
      :existing="config.live.data?.grays ?? []"
      @change="audience = $event"
    />
    <ReachList v-else-if="reach.data" :reach="reach.data" />
    <FeatureSlot v-if="!toGray" name="publishNotices" :pass="{ configKey: key, content: text }" />
  </UiDialog>
</template>
