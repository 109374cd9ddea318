<script setup lang="ts">
import { Plus, X } from 'lucide-vue-next';
import { computed, reactive, useId, watch } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { GrayTarget } from '../../server/model/config.ts';
import { audienceOf, grayTargetFor, maxTagLength, type Audience } from '../../server/model/gray-target.ts';
import { Label, operators, problemOf, takesList, type Operator } from '../../server/model/label-rule.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiCheckbox, UiIconButton, UiInput, UiNotice, UiSegmented, UiSelect } from '../kit/index.ts';
import { audienceFrom, blankCondition, conditionFrom, formOf } from './audience-form.ts';
import ReachList from './ReachList.vue';
import { t } from './messages.ts';

/** Starts from the release named `replaces`, or else from the first that exists. */
const { configKey, existing, replaces } = defineProps<{
  configKey: ConfigKey;
  existing: readonly GrayTarget[];
  replaces?: string;
}>();
const emit = defineEmits<{ change: [audience: Audience | undefined] }>();
const id = useId();
const kinds = ['client', 'ip', 'tag', 'labels'] as const;
const start = existing.find(({ name }) => name === (replaces ?? name));
const form = reactive(formOf(start && audienceOf(start)));
const audience = computed(() => audienceFrom(form));
watch(audience, (value) => emit('change', value), { immediate: true });

const listeners = useLive(['clients'], () => api.configs.listeners.query(configKey));
const labels = useLive(['clients'], () => api.gray.labels.query(configKey));
const reach = useLive(
  ['clients', 'configs', 'faults', 'switches'],
  (wanted) => api.gray.reach.query({ ...configKey, audience: wanted, replaces }),
  {
    args: () => audience.value,
    keepPrevious: true,
  },
);
const examples: Partial<Record<Operator, string>> = { regex: '^v2\\.', range: '10~20' };
const problems = computed(() =>
  form.conditions.map(conditionFrom).map((condition) => condition.values.length > 0 && problemOf(condition)),
);
const overwritten = computed(() => {
  const name = audience.value && grayTargetFor(audience.value).name;
  return name !== replaces && existing.some((gray) => gray.name === name) ? name : undefined;
});
const suggestionsFor = (label: string): string =>
  `${id}-${labels.data?.findIndex((seen) => seen.label === label) ?? -1}`;

function pick(client: string, picked: boolean): void {
  form.clients = [...form.clients.filter((other) => other !== client), ...(picked ? [client] : [])];
}
</script>

<template>
  <div class="audience card stack">
    <div class="row">
      <UiSegmented
        v-model="form.kind"
        :label="t('chooseBy')"
        :options="kinds.map((value) => ({ value, label: t(`by.${value}`) }))"
      />
      <p class="grow muted small">{{ t(`about.${form.kind}`) }}</p>
    </div>
    <template v-if="form.kind === 'client'">
      <p v-if="listeners.data?.total === 0" class="muted">{{ t('nobodyToPick') }}</p>
      <div v-else class="clients scroll">
        <UiCheckbox
          v-for="client in listeners.data?.listeners"
          :key="client.id"
          :model-value="form.clients.includes(client.id)"
          @update:model-value="pick(client.id, $event)"
        >
          <span class="truncate"
            >{{ client.nickname }} <span class="muted small">{{ client.ip }}</span></span
          >
        </UiCheckbox>
      </div>
    </template>
    <UiInput
      v-else-if="form.kind === 'ip'"
      v-model="form.ips"
      mono
      :label="t('ips')"
      :list="suggestionsFor(Label.ip)"
      placeholder="192.168.1.10, 192.168.1.11"
    />
    <UiInput
      v-else-if="form.kind === 'tag'"
      v-model="form.tag"
      mono
      :label="t('tag')"
      :list="suggestionsFor(Label.tag)"
      :maxlength="maxTagLength"
      placeholder="canary"
    />
    <template v-else>
      <div v-for="(condition, index) in form.conditions" :key="index" class="condition">
        <UiInput v-model="condition.label" mono :label="t('label')" :list="`${id}-labels`" />
        <UiSelect
          v-model="condition.operator"
          :label="t('operator')"
          :options="operators.map((value) => ({ value, label: t(`operator.${value}`) }))"
        />
        <UiInput
          v-model="condition.values"
          mono
          :label="t('values')"
          :placeholder="takesList(condition.operator) ? t('valuesHint') : examples[condition.operator]"
          :list="suggestionsFor(condition.label)"
        />
        <UiIconButton
          :icon="X"
          :label="t('removeCondition')"
          :disabled="form.conditions.length === 1"
          @click="form.conditions.splice(index, 1)"
        />
        <p v-if="problems[index]" class="problem small" role="alert">{{ t(`problem.${problems[index]}`) }}</p>
      </div>
      <div class="row">
        <UiButton :icon="Plus" @click="form.conditions.push(blankCondition())">{{ t('addCondition') }}</UiButton>
        <label class="name row"
          ><span class="muted">{{ t('name') }}</span
          ><UiInput v-model="form.name" mono
        /></label>
      </div>
    </template>
    <UiNotice v-if="overwritten">{{ t('replaces', { name: overwritten }) }}</UiNotice>
    <ReachList v-if="audience && reach.data" :reach="reach.data" />
    <datalist :id="`${id}-labels`"><option v-for="{ label } in labels.data" :key="label" :value="label" /></datalist>
    <datalist v-for="({ label, values }, index) in labels.data" :id="`${id}-${index}`" :key="label">
      <option v-for="value in values" :key="value" :value="value" />
    </datalist>
  </div>
</template>

<style scoped>
.audience {
  flex: none;
  gap: 10px;
  padding: 12px;
  background: var(--bg-subtle);
}
.audience > .ui-input {
  flex: none;
}
.clients {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
  gap: 6px 16px;
  max-height: 110px;
}
.condition {
  display: grid;
  grid-template-columns: 2fr 140px 3fr auto;
  gap: 8px;
}
.problem {
  grid-column: 3 / -1;
  color: var(--danger);
}
.name {
  margin-left: auto;
  white-space: nowrap;
}
</style>
