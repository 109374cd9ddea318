<script setup lang="ts">
import { computed, reactive, useId, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { confirmAction, UiDialog, UiField, UiInput, UiSelect, useAction } from '../kit/index.ts';
import { simulatorLocation } from '../locations/simulator.ts';
import { newForm, planOf, presets } from './form.ts';
import { t } from './messages.ts';
import SimulateOptions from './SimulateOptions.vue';

const props = defineProps<{ configKey?: ConfigKey }>();
const emit = defineEmits<{ close: [] }>();
const router = useRouter();
const form = reactive(newForm());
const suggestionsId = useId();

function choose({ dataId, group }: { dataId: string; group: string }): void {
  Object.assign(form, { dataIds: dataId, group });
}
if (props.configKey) {
  form.namespace = props.configKey.namespace;
  choose(props.configKey);
}

const configs = useLive([], (namespace) => api.configs.list.query({ namespace }), { args: () => form.namespace });
const suggestions = computed(() => configs.data?.filter(({ group }) => group === form.group).slice(0, 200));
watch(
  () => configs.data?.[0],
  (first) => first && form.dataIds === '' && choose(first),
  { once: true },
);

const protocols = computed(() => (['grpc', 'http'] as const).map((value) => ({ value, label: t(`like.${value}`) })));
const behaviours = computed(() => presets.map((value) => ({ value, label: t(`preset.${value}`) })));

/** Listening changes nothing on another server, but real apps there would call a registered instance. */
async function confirmRegistration(): Promise<boolean> {
  const [server, service] = [(form.endpoint || form.serverAddr).trim(), form.register.trim()];
  if (!server || !service) return true;
  const message = t('registerThereHint', { count: form.count, service });
  return confirmAction({ title: t('registerThere', { server }), message, action: t('start'), danger: true });
}

const start = useAction(
  async () => {
    if (!(await confirmRegistration())) return;
    const [first] = await api.simulator.start.mutate(planOf(form));
    emit('close');
    await router.push(simulatorLocation(first));
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('simulateClients')"
    :width="620"
    :action="t('start')"
    :busy="start.busy"
    :error="start.error"
    @update:open="emit('close')"
    @submit="start.run()"
  >
    <UiField :label="t('dataIds')" :hint="t('dataIdsHint')">
      <UiInput v-model="form.dataIds" mono placeholder="app.yaml" :list="suggestionsId" />
    </UiField>
    <datalist :id="suggestionsId">
      <option v-for="{ dataId } in suggestions" :key="dataId" :value="dataId" />
    </datalist>
    <div class="fields thirds">
      <UiField :label="t('group')"><UiInput v-model="form.group" mono required /></UiField>
      <UiField :label="t('namespace')"><UiInput v-model="form.namespace" mono /></UiField>
      <UiField :label="t('app')"><UiInput v-model="form.appName" /></UiField>
      <UiField :label="t('count')">
        <UiInput v-model="form.count" type="number" min="1" max="10000" required />
      </UiField>
      <UiField class="double" :label="t('protocol')"><UiSelect v-model="form.protocol" :options="protocols" /></UiField>
      <UiField class="double" :label="t('behaviour')" :hint="t(`presetHint.${form.preset}`)">
        <UiSelect v-model="form.preset" :options="behaviours" />
      </UiField>
      <UiField v-if="form.preset.startsWith('slow')" :label="t('listenerDelay')">
        <UiInput v-model="form.listenerDelayMs" type="number" min="0" max="600000" required />
      </UiField>
    </div>
    <SimulateOptions :model-value="form" />
  </UiDialog>
</template>
