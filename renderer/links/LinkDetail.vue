<script setup lang="ts">
import { FilePlus, FolderOpen, Unlink } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import type { LinkedFile } from '../../server/tools/links/model.ts';
import { describeMessage } from '../api/failure.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import {
  confirmAction,
  desktop,
  UiBadge,
  UiButton,
  UiEmpty,
  UiLive,
  UiNotice,
  UiTable,
  useAction,
  type Column,
} from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import EncodingSelect from '../transfer/EncodingSelect.vue';
import CompareDialog from './CompareDialog.vue';
import EncodingDialog from './EncodingDialog.vue';
import { t } from './messages.ts';
import { differs, meaningOf, tones } from './states.ts';

const props = defineProps<{ link: Outputs['links']['list'][number] }>();
const router = useRouter();
const files = useLive(['links', 'configs'], (input) => api.links.files.query(input), {
  args: () => ({ id: props.link.id }),
});
/** The one that the user is trying. */
const encoding = ref('');
const comparing = shallowRef<LinkedFile>();
const needsEncoding = computed(
  () =>
    (props.link.encoding ?? props.link.fileEncodings) !== undefined ||
    files.data?.some(({ reason }) => reason?.endsWith('not-utf8')),
);

const columns = computed((): Column<LinkedFile>[] => [
  { id: 'state', label: t('state'), width: '130px', value: (file) => t(`state.${file.state}`) },
  { id: 'file', label: t('file'), width: '1fr', value: ({ path }) => path },
  { id: 'why', label: t('why'), width: '1.8fr' },
  { id: 'actions', label: t('actions'), width: '110px', align: 'end' },
]);

function activate(file: LinkedFile): void {
  if (differs(file)) comparing.value = file;
  else if (file.key) void router.push(configLocation(file.key));
}
const unlink = useAction(async () => {
  const { id, path } = props.link;
  if (await confirmAction({ title: t('unlinkTitle'), message: t('unlinkHint', { path }), action: t('unlink') })) {
    await api.links.remove.mutate({ id });
  }
});
</script>

<template>
  <div class="toolbar row">
    <span class="mono truncate" :title="link.path">{{ link.path }}</span>
    <UiBadge>{{ t('publishesTo', { namespace: link.namespace }) }}</UiBadge>
    <span class="grow" />
    <span v-if="!link.problem" class="muted small count">{{ t('syncedCount', { count: link.counts.synced }) }}</span>
    <UiButton v-if="desktop" small :icon="FolderOpen" @click="desktop.showInFolder(link.path)">{{
      t('showInFolder')
    }}</UiButton>
    <UiButton small :icon="Unlink" @click="unlink.run()">{{ t('unlink') }}</UiButton>
  </div>
  <UiEmpty
    v-if="link.problem"
    tone="warn"
    :icon="FolderOpen"
    :title="t('notFollowed')"
    :hint="link.problem.missing ? t('folderMissing') : describeMessage(link.problem.reason)"
  />
  <UiLive v-else v-slot="{ data }" :of="files">
    <UiNotice v-if="needsEncoding" banner :tone="link.counts.invalid > 0 ? 'warn' : 'neutral'">
      {{ link.encoding ? t('readAs', { encoding: link.encoding }) : t('otherEncoding') }}
      <template #actions><EncodingSelect v-model="encoding" /></template>
    </UiNotice>
    <UiEmpty v-if="data.length === 0" :icon="FilePlus" :title="t('noFiles')" :hint="t('noFilesHint')" />
    <UiTable
      v-else
      :rows="data"
      :columns="columns"
      :row-key="(file) => `${file.state} ${file.path}`"
      :row-height="34"
      :label="t('files')"
      @activate="activate"
    >
      <template #state="{ row }"
        ><UiBadge :tone="tones[row.state]">{{ t(`state.${row.state}`) }}</UiBadge></template
      >
      <template #file="{ row }">
        <RouterLink v-if="row.key && !row.reason" class="mono truncate" :to="configLocation(row.key)" tabindex="-1">{{
          row.path
        }}</RouterLink>
        <span v-else class="mono truncate">{{ row.path }}</span>
      </template>
      <template #why="{ row }"
        ><span class="muted truncate" :title="meaningOf(row)">{{ meaningOf(row) }}</span></template
      >
      <template #actions="{ row }"
        ><UiButton v-if="differs(row)" small @click="comparing = row">{{ t('compare') }}</UiButton
        ><span v-else
      /></template>
    </UiTable>
  </UiLive>
  <EncodingDialog v-if="encoding" :link-id="link.id" :encoding="encoding" @close="encoding = ''" />
  <CompareDialog
    v-if="comparing?.key"
    :link-id="link.id"
    :config-key="comparing.key"
    :path="comparing.path"
    @close="comparing = undefined"
  />
</template>

<style scoped>
.count {
  white-space: nowrap;
}
</style>
