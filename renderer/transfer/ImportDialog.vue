<script setup lang="ts">
import { FileArchive } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { namespaceOf } from '../../server/model/config-key.ts';
import { conflictPolicies, holdsNoConfig, type ConflictPolicy } from '../../server/model/transfer.ts';
import { api, useLive } from '../api/index.ts';
import {
  toast,
  UiButton,
  UiCheckbox,
  UiDialog,
  UiField,
  UiInput,
  UiLive,
  UiNotice,
  UiSelect,
  useAction,
} from '../kit/index.ts';
import NamespaceInput from '../pickers/NamespaceInput.vue';
import EncodingSelect from './EncodingSelect.vue';
import { t } from './messages.ts';
import PlanTable from './PlanTable.vue';
import SourcePicker from './SourcePicker.vue';
import { useStaged } from './staged.ts';
import { useTransfer } from './store.ts';

const route = useRoute();
const router = useRouter();
const transfer = useTransfer();

const namespace = ref(namespaceOf(typeof route.query.import === 'string' ? route.query.import : undefined));
const group = ref('');
const policy = ref<ConflictPolicy>('abort');
const encoding = ref('');
const skipInvalid = ref(false);

const { staged, stage, clear } = useStaged();
const read = useAction(stage, { inline: true });
watch(
  () => [transfer.dropped, read.busy] as const,
  ([picked, busy]) => {
    if (!picked || busy) return;
    transfer.dropped = undefined;
    void read.run(picked);
  },
  { immediate: true },
);

const request = computed(() =>
  staged.value && namespace.value !== ''
    ? {
        id: staged.value.id,
        namespace: namespace.value,
        group: group.value.trim() || undefined,
        policy: policy.value,
        encoding: encoding.value || undefined,
        skipInvalid: skipInvalid.value,
      }
    : undefined,
);
// Not live: the user agrees to what is on show, and the server refuses if that no longer holds.
const preview = useLive([], (input) => api.transfer.preview.query(input), {
  args: () => request.value,
  keepPrevious: true,
});
const plan = computed(() => (staged.value ? preview.data : undefined));
const count = computed(() => (plan.value ? plan.value.counts.create + plan.value.counts.update : 0));
const undecoded = computed(
  () => plan.value?.rows.filter(({ reason }) => reason.endsWith('not-utf8') || reason === 'wrong-encoding').length ?? 0,
);

const commit = useAction(
  async () => {
    if (!request.value) return;
    const target = request.value.namespace;
    try {
      const { blocked, counts } = await api.transfer.commit.mutate({
        ...request.value,
        fingerprint: plan.value?.fingerprint,
      });
      if (blocked) throw new Error(t('changedMeanwhile'));
      toast(t('imported', { count: counts.create + counts.update, namespace: target }), { tone: 'ok' });
    } catch (error) {
      await preview.reload();
      throw error;
    }
    const isOnShow = route.path === '/configs' && namespaceOf(route.query.namespace?.toString()) === target;
    await (isOnShow ? close() : router.replace({ path: '/configs', query: { namespace: target } }));
  },
  { inline: true },
);
watch(staged, () => {
  encoding.value = '';
  skipInvalid.value = false;
  commit.error = undefined;
});

function close(): Promise<unknown> {
  return router.replace({ query: { ...route.query, import: undefined } });
}
</script>

<template>
  <UiDialog
    open
    :title="t('importTitle')"
    :width="staged ? 940 : 560"
    :action="staged && (count > 0 && !plan?.blocked ? t('importCount', { count }) : t('import'))"
    :disabled="preview.state !== 'ready' || plan?.blocked || count === 0"
    :busy="commit.busy"
    :error="read.error ?? commit.error"
    @update:open="close()"
    @submit="commit.run()"
  >
    <SourcePicker v-if="!staged" :busy="read.busy" @pick="read.run" />
    <template v-else>
      <div class="row">
        <FileArchive :size="16" class="muted" aria-hidden="true" />
        <span class="mono truncate">{{ staged.name }}</span>
        <UiButton small variant="ghost" @click="clear()">{{ t('chooseOther') }}</UiButton>
      </div>
      <div class="fields thirds">
        <UiField :label="t('namespace')"><NamespaceInput v-model.trim="namespace" required /></UiField>
        <UiField :label="t('group')"><UiInput v-model="group" :placeholder="t('groupFromFolders')" /></UiField>
        <UiField :label="t('onConflict')">
          <UiSelect
            v-model="policy"
            class="grow"
            :options="conflictPolicies.map((value) => ({ value, label: t(`policy.${value}`) }))"
          />
        </UiField>
      </div>
      <UiNotice v-if="undecoded > 0 || encoding" :tone="undecoded > 0 ? 'warn' : 'accent'">
        {{ undecoded > 0 ? t('undecoded', { count: undecoded }) : t('checkSamples') }}
        <template #actions><EncodingSelect v-model="encoding" /></template>
      </UiNotice>
      <UiNotice v-if="plan?.counts.conflict" tone="warn">
        {{ t('conflicts', { count: plan.counts.conflict }) }}
        <template #actions>
          <UiButton small @click="policy = 'skip'">{{ t('policy.skip') }}</UiButton>
          <UiButton small @click="policy = 'overwrite'">{{ t('policy.overwrite') }}</UiButton>
        </template>
      </UiNotice>
      <UiLive v-if="request" v-slot="{ data }" :of="preview">
        <UiNotice v-if="holdsNoConfig(data)" tone="warn">{{ t('noConfig') }}</UiNotice>
        <PlanTable v-if="data.rows.length > 0" :plan="data" />
        <UiCheckbox v-if="data.counts.invalid > 0" v-model="skipInvalid">{{
          t('skipInvalid', { count: data.counts.invalid })
        }}</UiCheckbox>
      </UiLive>
    </template>
  </UiDialog>
</template>
