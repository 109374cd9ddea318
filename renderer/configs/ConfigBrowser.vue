<script setup lang="ts">
import { onKeyStroke } from '@vueuse/core';
import { ChevronsDownUp, ChevronsUpDown, Search } from 'lucide-vue-next';
import { computed, ref, useTemplateRef, watch, watchEffect } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { pathOf } from '../../server/model/config-path.ts';
import type { View } from '../../server/tools/search/listing.ts';
import { api, useLive, type Inputs, type Outputs } from '../api/index.ts';
import {
  formatNumber,
  UiEmpty,
  UiIconButton,
  UiInput,
  UiLive,
  UiSelect,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import { usePresenter } from '../masking/mode.ts';
import BulkBar from './BulkBar.vue';
import ConfigTree from './ConfigTree.vue';
import { t } from './messages.ts';
import OtherNamespaces from './OtherNamespaces.vue';
import { useTabs } from './tabs.ts';
import { Ticks } from './ticks.ts';

/** Rows are fetched in blocks around those in view. */
const BLOCK = 60;
const views: View[] = ['tree', 'recent', 'drafts', 'gray', 'deleted'];

/** The parent keys this by namespace. */
const { namespace, selected } = defineProps<{ namespace: string; selected?: ConfigKey }>();
const emit = defineEmits<{ open: [key: ConfigKey, line?: number] }>();
const empty = defineModel<boolean>('empty');
const tabs = useTabs();
const presenter = usePresenter();
const root = useTemplateRef<HTMLElement>('root');
const tree = useTemplateRef<{ rewind: () => void; focus: () => void }>('tree');

/** A link from another namespace's search brings its text along. */
const text = ref(useQueryParam('search').value);
const view = ref<View>('tree');
const collapsed = ref(false);
const toggled = ref(new Set<string>());
const firstInView = ref(0);
const ticks = new Ticks();

const query = computed(() => ({
  namespace,
  view: view.value,
  text: text.value,
  collapsed: collapsed.value,
  toggled: [...toggled.value],
}));
/** Only a new search is hurried: a stream of partial answers would slow the reading that they wait for. */
let hurriedText: string | undefined;
/** A keystroke must not wait for the search that it replaces. */
let search = new AbortController();
watch(
  text,
  () => {
    search.abort();
    search = new AbortController();
  },
  { flush: 'sync' },
);
async function load<Input extends Inputs['configs']['rows']>(
  input: Input,
): Promise<Outputs['configs']['rows'] & { input: Input }> {
  const hurried = input.text !== hurriedText;
  hurriedText = input.text;
  const request = { ...input, hurried, patienceMs: hurried ? 20 : 500 };
  return { ...(await api.configs.rows.query(request, { signal: search.signal })), input };
}

const listing = useLive(['configs'], load, {
  args: () => ({
    ...query.value,
    offset: Math.max(0, Math.floor(firstInView.value / BLOCK) - 1) * BLOCK,
    limit: 4 * BLOCK,
    masked: presenter.on,
    selected,
  }),
  keepPrevious: true,
});
watchEffect(() => {
  const { input, configCount } = listing.data ?? {};
  if (input?.view === 'tree' && input.text === '') empty.value = configCount === 0;
  else if (!input) empty.value = false;
});
watch(
  () => listing.data,
  (data) => data?.partial && void listing.reload(),
);
watch([text, view], () => tree.value?.rewind(), { flush: 'sync' });
// A tick that the list no longer shows would be acted on unseen.
watch([text, view], () => ticks.clear());

function setOpen(folder: string, open: boolean): void {
  if (open === collapsed.value) toggled.value.add(folder);
  else toggled.value.delete(folder);
}
function toggleAll(): void {
  collapsed.value = !collapsed.value;
  toggled.value.clear();
}
watch(
  () => selected && keyId(selected),
  () => selected && pathOf(selected).folders.forEach(({ id }) => setOpen(id, true)),
);

const tickMany = useAction(async (within: { folder?: string; range?: [number, number] }, ticked: boolean) =>
  ticks.set(await api.configs.keys.query({ ...query.value, ...within }), ticked),
);

onKeyStroke('/', (event) => {
  if ((event.target as HTMLElement).closest('input, textarea, select, [contenteditable=true], dialog')) return;
  event.preventDefault();
  root.value?.querySelector('input')?.select();
});
</script>

<template>
  <div ref="root" class="pane browser">
    <div class="toolbar">
      <UiInput
        v-model="text"
        type="search"
        maxlength="1000"
        aria-keyshortcuts="/"
        :icon="Search"
        :label="t('search')"
        :placeholder="t('search')"
        @keydown.down.prevent="tree?.focus()"
      />
    </div>
    <div class="filters row">
      <UiSelect
        v-model="view"
        class="view"
        :label="t('show')"
        :options="views.map((value) => ({ value, label: t(`view.${value}`) }))"
      />
      <span class="grow count muted small numeric truncate" role="status">{{
        listing.data?.partial
          ? t('searching')
          : listing.data && t('count', { count: listing.data.configCount, n: formatNumber(listing.data.configCount) })
      }}</span>
      <UiIconButton
        v-if="listing.data?.flat === false"
        small
        :icon="collapsed ? ChevronsUpDown : ChevronsDownUp"
        :label="t(collapsed ? 'expandAll' : 'collapseAll')"
        @click="toggleAll"
      />
    </div>
    <UiLive v-slot="{ data }" :of="listing">
      <ConfigTree
        v-if="data.rowCount > 0"
        ref="tree"
        v-model:first-in-view="firstInView"
        :window="data"
        :selected="data.input.selected && keyId(data.input.selected)"
        :needle="data.input.text"
        :ticks="ticks"
        @open="(key, line) => emit('open', key, line)"
        @keep="tabs.open($event, true)"
        @folder="setOpen"
        @tick-many="tickMany.run"
      />
      <template v-else-if="data.partial" />
      <UiEmpty v-else-if="data.input.text.trim()" :title="t('noMatch')" :hint="t('noMatchHint', { namespace })" />
      <UiEmpty v-else-if="data.input.view !== 'tree'" :title="t(`none.${data.input.view}`)" />
    </UiLive>
    <OtherNamespaces :namespace="namespace" :view="view" :text="text" />
    <BulkBar
      v-if="ticks.size > 0"
      :namespace="namespace"
      :ticks="ticks"
      :deleted="view === 'deleted'"
      @all="tickMany.run({}, true)"
    />
  </div>
</template>

<style scoped>
.browser {
  background: var(--bg-subtle);
}
.filters {
  flex: none;
  gap: 4px;
  padding: 6px 10px 2px 6px;
}
.view {
  flex: none;
  width: auto;
}
.view :deep(select) {
  field-sizing: content;
  border-color: transparent;
  background: var(--bg-subtle);
  font-weight: 500;
}
.count {
  text-align: end;
}
</style>
