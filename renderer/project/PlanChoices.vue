<script setup lang="ts">
import { computed, shallowRef, watchEffect } from 'vue';
import { commonEncodings } from '../../server/model/transfer.ts';
import type { Outputs } from '../api/index.ts';
import { UiCheckbox, UiField, UiSelect } from '../kit/index.ts';
import type { Choices } from './choices.ts';
import { t } from './messages.ts';

const props = defineProps<{ plan: Outputs['setup']['preview'] }>();
const choices = defineModel<Choices>({ required: true });
const choose = (change: Choices): void => void (choices.value = { ...choices.value, ...change });

/** Once a profile is chosen, the plan no longer lists the others. */
const offered = shallowRef({ profiles: props.plan.otherProfiles, buildProfiles: props.plan.otherBuildProfiles });
watchEffect(() => {
  if (choices.value.profiles || choices.value.buildProfiles) return;
  offered.value = { profiles: props.plan.otherProfiles, buildProfiles: props.plan.otherBuildProfiles };
});

interface Select {
  id: 'profiles' | 'buildProfiles' | 'prefer' | 'encoding';
  values: readonly string[];
}
const selects = computed(() => {
  const { sources } = props.plan;
  const { prefer, encoding } = choices.value;
  const all: Select[] = [
    { id: 'profiles', values: offered.value.profiles },
    { id: 'buildProfiles', values: offered.value.buildProfiles },
    { id: 'prefer', values: prefer || sources.some((one) => one.outranked > 0) ? sources.map((one) => one.path) : [] },
    { id: 'encoding', values: encoding || sources.some((one) => one.needsEncoding) ? commonEncodings : [] },
  ];
  return all.filter(({ values }) => values.length > 0);
});

function pick(id: Select['id'], value: string): void {
  const isList = id === 'profiles' || id === 'buildProfiles';
  choose({ [id]: value === '' ? undefined : isList ? [value] : value });
}
const has = (wanted: string): boolean => props.plan.configs.some(({ action }) => action === wanted);
</script>

<template>
  <div v-if="selects.length > 0" class="fields thirds">
    <UiField v-for="{ id, values } in selects" :key="id" :label="t(`choice.${id}`)">
      <UiSelect
        class="grow"
        :model-value="String(choices[id] ?? '')"
        :options="[{ value: '', label: t(`choice.${id}.none`) }, ...values.map((value) => ({ value, label: value }))]"
        @update:model-value="pick(id, $event)"
      />
    </UiField>
  </div>
  <UiCheckbox
    v-if="choices.replace || has('conflict')"
    :model-value="choices.replace ?? false"
    @update:model-value="choose({ replace: $event })"
    >{{ t('choice.replace') }}</UiCheckbox
  >
  <UiCheckbox
    v-if="choices.reset || has('keep')"
    :model-value="choices.reset ?? false"
    @update:model-value="choose({ reset: $event })"
    >{{ t('choice.reset') }}</UiCheckbox
  >
  <UiCheckbox v-if="plan.port" :model-value="plan.port.moves" @update:model-value="choose({ movePort: $event })">{{
    t('choice.movePort', { port: String(plan.port.wanted) })
  }}</UiCheckbox>
</template>
