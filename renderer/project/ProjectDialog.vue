<script setup lang="ts">
import { FolderGit2 } from 'lucide-vue-next';
import { computed, ref, shallowRef, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { describeError, describeMessage } from '../api/failure.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import {
  UiButton,
  UiCode,
  UiDialog,
  UiField,
  UiLive,
  UiNotice,
  UiPathInput,
  UiSegmented,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import AppsTable from './AppsTable.vue';
import { noChoices } from './choices.ts';
import { t } from './messages.ts';
import PlanChoices from './PlanChoices.vue';
import ShippedTable from './ShippedTable.vue';

const route = useRoute();
const router = useRouter();
const project = useQueryParam('project');
const typed = ref(project.value);
const choices = shallowRef(noChoices);
const view = ref<'apps' | 'configs'>('apps');
const applied = ref<Outputs['setup']['confirm']>();

// Not live: the user agrees to what is on show, and the server refuses if that no longer holds.
const preview = useLive([], (request) => api.setup.preview.query(request), {
  args: () => (project.value === '' ? undefined : { project: project.value, ...choices.value }),
  keepPrevious: true,
});
const plan = computed(() => (project.value === '' ? undefined : preview.data));
const failure = computed(() =>
  project.value !== '' && preview.state === 'failed' ? describeError(preview.error) : undefined,
);
/** A folder that cannot be read is put right in the field where it was typed. */
const isAsking = computed(() => !plan.value || (failure.value !== undefined && choices.value === noChoices));

async function read(): Promise<void> {
  if (project.value === typed.value.trim()) await preview.reload();
  else project.value = typed.value.trim();
}

const confirm = useAction(
  async () => {
    const planId = plan.value?.planId;
    if (planId === undefined) return;
    try {
      applied.value = await api.setup.confirm.mutate({ planId });
      view.value = 'apps';
    } finally {
      await preview.reload();
    }
  },
  { inline: true },
);
const undo = useAction(
  async (id: string) => {
    await api.configs.undo.mutate({ undo: id });
    applied.value = undefined;
    await preview.reload();
  },
  { inline: true },
);

watch(project, () => (choices.value = noChoices));
watch([project, choices], () => {
  applied.value = undefined;
  confirm.error = undo.error = undefined;
});

const action = computed(() => (isAsking.value ? t('read') : plan.value?.planId && t('apply')));
const close = (): Promise<unknown> => router.replace({ query: { ...route.query, project: undefined } });
</script>

<template>
  <UiDialog
    open
    :title="t('title')"
    :width="isAsking ? 560 : 980"
    :action="action"
    :disabled="isAsking ? typed.trim() === '' : preview.state !== 'ready'"
    :busy="confirm.busy || (project !== '' && preview.state === 'loading')"
    :error="isAsking ? failure : (confirm.error ?? undo.error)"
    @update:open="close()"
    @submit="isAsking ? read() : confirm.run()"
  >
    <template v-if="isAsking">
      <UiField :label="t('folder')"><UiPathInput v-model="typed" /></UiField>
      <p class="small muted">{{ t('promise') }}</p>
    </template>
    <template v-else-if="plan">
      <div class="row">
        <FolderGit2 :size="16" class="muted" aria-hidden="true" />
        <span class="mono truncate">{{ plan.root }}</span>
        <UiButton small variant="ghost" @click="project = ''">{{ t('chooseOther') }}</UiButton>
      </div>
      <PlanChoices v-model="choices" :plan="plan" />
      <UiLive v-slot="{ data }" :of="preview">
        <UiNotice v-if="applied" tone="ok">
          {{ t('applied') }}
          <template #actions>
            <UiButton small :busy="undo.busy" @click="undo.run(applied.undo)">{{ t('undo') }}</UiButton>
            <UiButton small @click="close()">{{ t('done') }}</UiButton>
          </template>
        </UiNotice>
        <UiNotice v-else-if="data.steps.length === 0">{{ t('nothingToChange') }}</UiNotice>
        <UiNotice v-else :title="t('plan')">
          <p v-for="(step, index) in data.steps" :key="index">{{ describeMessage(step) }}</p>
        </UiNotice>
        <UiNotice v-if="applied?.problem" tone="warn">{{ describeMessage(applied.problem) }}</UiNotice>
        <UiNotice v-for="({ text, line }, index) in data.advice" :key="index" tone="warn">
          <div class="stack">{{ describeMessage(text) }}<UiCode v-if="line" :text="line" /></div>
        </UiNotice>
        <div class="row">
          <UiSegmented
            v-model="view"
            :label="t('show')"
            :options="[
              { value: 'apps', label: t('apps', { count: data.apps.length }) },
              { value: 'configs', label: t('shipped', { count: data.configs.length }) },
            ]"
          />
          <span v-if="view === 'apps' && data.planId && !applied" class="small muted">{{ t('onceApplied') }}</span>
        </div>
        <AppsTable v-if="view === 'apps'" :apps="data.apps" />
        <ShippedTable v-else :plan="data" />
      </UiLive>
    </template>
  </UiDialog>
</template>
