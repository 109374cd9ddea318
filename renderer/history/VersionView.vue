<script setup lang="ts">
import { ArrowLeft, ArrowRight, RotateCcw } from 'lucide-vue-next';
import { computed, watchEffect } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import ChangeView from '../editing/ChangeView.vue';
import DetailChanges from '../editing/DetailChanges.vue';
import { announce } from '../editing/undo.ts';
import {
  formatDateTime,
  UiButton,
  UiIconButton,
  UiLive,
  UiNotice,
  UiSelect,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import { t } from './messages.ts';
import { describeAction, useHistoryDepth, useVersions } from './versions.ts';

const NOTHING = 'none';

/** One version against another: by default, against the one that it replaced. */
const { configKey } = defineProps<{ configKey: ConfigKey }>();
const version = useQueryParam('version');
const chosenAgainst = useQueryParam('against');
const history = useVersions(configKey);
const versions = computed(() => history.data?.versions ?? []);
const shown = computed(() => versions.value.find(({ id }) => String(id) === version.value));
// A version at the end of the list, or past it, would seem to have replaced nothing.
const depth = useHistoryDepth();
watchEffect(() => {
  const oldest = versions.value.at(-1);
  const isCut = versions.value.length === depth.limit;
  if (isCut && oldest && version.value && oldest.id >= Number(version.value)) depth.deepen();
});

const replaced = computed(() => {
  const earlier = versions.value.filter(({ id }) => id < Number(version.value));
  const sameRelease = earlier.find(({ gray }) => gray === shown.value?.gray);
  const previous =
    shown.value?.action === 'create' && shown.value.gray ? earlier.find(({ gray }) => !gray) : sameRelease;
  return previous && previous.action !== 'delete' ? String(previous.id) : NOTHING;
});
const against = computed({ get: () => chosenAgainst.value || replaced.value, set: (id) => (chosenAgainst.value = id) });
const choices = computed(() =>
  versions.value.map((item) => ({
    value: String(item.id),
    label: `v${item.ordinal} · ${item.live ? t('live') : describeAction(item)} · ${formatDateTime(item.at)}`,
  })),
);

const pair = useLive(
  [],
  async (ids) => {
    const load = (id: string): ReturnType<typeof api.history.version.query> =>
      api.history.version.query({ ...configKey, id: Number(id) });
    const [before, after] = await Promise.all([
      ids.against === NOTHING ? undefined : load(ids.against),
      load(ids.version),
    ]);
    return { before, after };
  },
  {
    args: () => (history.data && version.value ? { version: version.value, against: against.value } : undefined),
    keepPrevious: true,
  },
);

function leave(): void {
  version.value = chosenAgainst.value = '';
}

const restore = useAction(async ({ id, ordinal }: { id: number; ordinal: number }) => {
  announce(
    t('restored', { ordinal }),
    await api.history.restore.mutate({ ...configKey, id, seen: history.data?.seen }),
  );
  leave();
});
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <UiIconButton :icon="ArrowLeft" :label="t('back')" @click="leave" />
      <UiSelect
        v-model="against"
        class="grow"
        :label="t('against')"
        :options="[...choices, { value: NOTHING, label: t('nothing') }]"
      />
      <ArrowRight :size="14" class="muted" aria-hidden="true" />
      <UiSelect v-model="version" class="grow" :label="t('version')" :options="choices" />
      <UiButton
        v-if="shown"
        variant="primary"
        :icon="RotateCcw"
        :disabled="shown.live"
        :busy="restore.busy"
        @click="restore.run(shown)"
        >{{ t('restore', { ordinal: shown.ordinal }) }}</UiButton
      >
    </div>
    <UiLive v-slot="{ data: { before, after } }" :of="pair">
      <UiNotice v-if="after.action === 'delete'" banner>{{ t('deletedContent') }}</UiNotice>
      <UiNotice v-if="after.gray" banner>{{ t('grayVersion', { name: after.gray.name }) }}</UiNotice>
      <DetailChanges :before="before?.details ?? { type: after.details.type }" :after="after.details" />
      <ChangeView
        :before="before?.content ?? ''"
        :after="after.content"
        :before-label="before ? `v${before.ordinal}` : t('nothing')"
        :after-label="`v${after.ordinal}`"
        :type="after.details.type"
      />
    </UiLive>
  </div>
</template>

<style scoped>
.toolbar {
  gap: 6px;
  min-height: 48px;
  padding-left: 8px;
}
.toolbar .grow {
  flex: 1 1 0;
}
</style>
