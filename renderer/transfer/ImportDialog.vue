<script setup lang="ts">
import { FileArchive } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { defaultNamespace, namespaceOf } from '../../server/model/config-key.ts';
import { explainRow } from '../../server/model/messages/import-rows.ts';
import { conflictPolicies, hasOwnNamespaces, holdsNoConfig, type ConflictPolicy } from '../../server/model/transfer.ts';
import { describeMessage } from '../api/failure.ts';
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

const ownNamespaces = computed(() => staged.value !== undefined && hasOwnNamespaces(staged.value.kind));
const request = computed(() =>
  staged.value && (ownNamespaces.value || namespace.value !== '')
    ? {
        id: staged.value.id,
        namespace: ownNamespaces.value ? defaultNamespace : namespace.value,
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

const twins = computed(() => plan.value?.rows.filter(({ reason }) => reason === 'twins-differ') ?? []);
/** Conflicts with what is stored here, which a policy settles. */
const conflicts = computed(
  () =>
    plan.value?.rows.filter(({ outcome, reason }) => outcome === 'conflict' && reason !== 'twins-differ').length ?? 0,
);

const commit = useAction(
  async () => {
    if (!plan.value?.planId) return;
    const { planId, rows, namespace: chosen } = plan.value;
    const written = rows.filter(({ outcome }) => outcome === 'create' || outcome === 'update');
    const namespaces = [...new Set(written.flatMap((row) => row.namespace ?? []))];
    const [target = chosen] = namespaces;
    try {
      const { undo } = await api.transfer.confirm.mutate({ planId });
      const values = { count: written.length, namespace: target, namespaces: namespaces.length };
      toast(t(namespaces.length > 1 ? 'importedIntoSeveral' : 'imported', values), {
        tone: 'ok',
        undo: () => api.configs.undo.mutate({ undo }),
      });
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
        <UiField :label="t('namespace')">
          <UiInput v-if="ownNamespaces" :model-value="t('ownNamespaces')" disabled />
          <NamespaceInput v-else v-model.trim="namespace" required />
        </UiField>
        <UiField :label="t('group')"
          ><UiInput v-model="group" :placeholder="t(ownNamespaces ? 'ownGroups' : 'groupFromFolders')"
        /></UiField>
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
      <UiNotice v-if="conflicts > 0" tone="warn">
        {{ t('conflicts', { count: conflicts }) }}
        <template #actions>
          <UiButton small @click="policy = 'skip'">{{ t('policy.skip') }}</UiButton>
          <UiButton small @click="policy = 'overwrite'">{{ t('policy.overwrite') }}</UiButton>
        </template>
      </UiNotice>
      <UiLive v-if="request" v-slot="{ data }" :of="preview">
        <UiNotice v-if="holdsNoConfig(data)" tone="warn">{{ t('noConfig') }}</UiNotice>
        <UiNotice v-if="twins[0]" tone="warn"
          >{{ twins[0].path }}: {{ describeMessage(explainRow(twins[0])) }}</UiNotice
        >
        <PlanTable v-if="data.rows.length > 0" :plan="data" :shows-namespaces="ownNamespaces" />
        <p v-for="(note, index) in data.notes" :key="index" class="small">{{ describeMessage(note) }}</p>
        <UiCheckbox v-if="data.counts.invalid + twins.length > 0" v-model="skipInvalid">{{
          t('skipInvalid', { count: data.counts.invalid + twins.length })
        }}</UiCheckbox>
      </UiLive>
    </template>
  </UiDialog>
</template>
