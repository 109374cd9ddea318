<script setup lang="ts">
import { Cloud, Pencil, Plus, RefreshCw } from 'lucide-vue-next';
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type { Comparison, Scope } from '../../server/tools/remotes/index.ts';
import { api, useLive } from '../api/index.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import {
  UiBadge,
  UiButton,
  UiEmpty,
  UiIconButton,
  UiInput,
  UiLive,
  UiPage,
  UiSelect,
  UiTime,
  useQueryParam,
} from '../kit/index.ts';
import ComparisonView from './ComparisonView.vue';
import { t } from './messages.ts';
import RemoteDialog from './RemoteDialog.vue';

const everyNamespace = '*';
const remotes = useLive(['remotes'], () => api.remotes.list.query());
const [name, namespace, adding] = [useQueryParam('remote'), useQueryParam('namespace'), useQueryParam('add')];
const remote = computed(() => remotes.data?.find((one) => one.name === name.value) ?? remotes.data?.[0]);
const scope = computed((): Scope =>
  namespace.value === '' ? 'followed' : namespace.value === everyNamespace ? 'all' : [namespace.value],
);
const view = useTemplateRef<{ compare: { run: () => Promise<void> } }>('view');
const editing = ref(false);
const edits = ref(0);
const latest = shallowRef<Comparison>();
watch(
  () => remote.value?.name,
  () => (latest.value = undefined),
);

const namespaces = computed(() => {
  const labels = new Map([
    ['', t('followed')],
    [everyNamespace, t('all')],
  ]);
  for (const { id, name: shown } of latest.value?.available ?? [])
    labels.set(id, shown === id ? id : `${shown} (${id})`);
  if (!labels.has(namespace.value)) labels.set(namespace.value, namespace.value);
  return [...labels].map(([value, label]) => ({ value, label }));
});
const typed = ref('');
</script>

<template>
  <UiPage :title="t('title')">
    <template v-if="remote" #toolbar>
      <UiSelect
        :model-value="remote.name"
        :label="t('remote')"
        :options="(remotes.data ?? []).map((one) => ({ value: one.name, label: one.name }))"
        @update:model-value="name = $event"
      />
      <UiSelect v-model="namespace" :label="t('namespace')" :options="namespaces" />
      <form v-if="latest && !latest.available" @submit.prevent="namespace = typed.trim()">
        <UiInput v-model="typed" mono :label="t('namespaceId')" :placeholder="t('namespaceId')" />
      </form>
      <code class="truncate muted small">{{ remote.address }}</code>
      <UiBadge v-if="!remote.writable">{{ t('readOnly') }}</UiBadge>
    </template>
    <template v-if="remote" #actions>
      <FeatureSlot name="remoteActions" :pass="{ remote }" />
      <UiTime v-if="latest" class="muted small" :at="latest.at" />
      <UiButton :icon="RefreshCw" :disabled="remote.password === 'missing'" @click="view?.compare.run()">{{
        t('again')
      }}</UiButton>
      <UiIconButton :icon="Pencil" :label="t('edit', { name: remote.name })" @click="editing = true" />
      <UiIconButton :icon="Plus" :label="t('add')" @click="adding = '1'" />
    </template>
    <UiLive :of="remotes">
      <ComparisonView
        v-if="remote"
        ref="view"
        :key="JSON.stringify([remote.name, remote.address, remote.password, namespace, edits])"
        :remote="remote"
        :scope="scope"
        @compared="latest = $event"
        @edit="editing = true"
      />
      <UiEmpty v-else :icon="Cloud" :title="t('none')" :hint="t('hint')">
        <UiButton variant="primary" :icon="Plus" @click="adding = '1'">{{ t('add') }}</UiButton>
      </UiEmpty>
    </UiLive>
    <RemoteDialog v-if="adding" @saved="name = $event" @close="adding = ''" />
    <RemoteDialog v-if="editing" :remote="remote" @saved="edits++" @close="editing = false" />
  </UiPage>
</template>
