<script setup lang="ts">
import { computed, ref } from 'vue';
import { typeFromExtension } from '../../server/model/config-type.ts';
import { useLive } from '../api/index.ts';
import { UiCodeEditor, UiDiff, UiEmpty, UiLive, UiSelect } from '../kit/index.ts';
import { t } from './messages.ts';
import type { ConfigDetail } from './types.ts';
import { loadValue, valueChoices } from './values.ts';

const props = defineProps<{ dataId: string; detail: ConfigDetail }>();
const chosenRight = defineModel<string>({ required: true });
const chosenLeft = ref('');
const choices = computed(() => valueChoices(props.detail));
const md5Of = (value: string): string | null | undefined =>
  props.detail.places.flatMap(({ files }) => files).find(({ path }) => path === value)?.md5 ?? props.detail.server?.md5;
const offered = (value: string): string | undefined => (labelOf(value) === undefined ? undefined : value);

const labelOf = (value: string): string | undefined => choices.value.find((choice) => choice.value === value)?.label;

const left = computed({
  get: () => offered(chosenLeft.value) ?? choices.value[0]?.value ?? '',
  set: (value) => (chosenLeft.value = value),
});
const right = computed({
  get: () => {
    const differing = choices.value.find(({ value }) => md5Of(value) !== md5Of(left.value));
    return offered(chosenRight.value) ?? (differing ?? choices.value.at(-1))?.value ?? '';
  },
  set: (value) => (chosenRight.value = value),
});

const texts = useLive(
  [],
  (sides: { value: string }[]) =>
    Promise.all(sides.map(async ({ value }) => (await loadValue(props.detail, value)).text)),
  {
    args: () => (left.value ? [left.value, right.value].map((value) => ({ value, md5: md5Of(value) })) : undefined),
    keepPrevious: true,
  },
);
</script>

<template>
  <UiEmpty v-if="choices.length === 0" :title="t('nothingToCompare')" />
  <div v-else class="pane">
    <div class="toolbar">
      <UiSelect v-model="left" class="side" :options="choices" :label="t('compare')" />
      <template v-if="choices.length > 1">
        <span class="muted small">{{ t(md5Of(left) === md5Of(right) ? 'equals' : 'against') }}</span>
        <UiSelect v-model="right" class="side" :options="choices" :label="t('compareWith')" />
      </template>
    </div>
    <UiLive v-slot="{ data: [before = '', after = ''] }" :of="texts">
      <UiCodeEditor
        v-if="before === after"
        :model-value="before"
        readonly
        :language="typeFromExtension(dataId)"
        :label="t('content')"
      />
      <UiDiff
        v-else
        :before-label="labelOf(left)"
        :after-label="labelOf(right)"
        :before="before"
        :after="after"
        :language="typeFromExtension(dataId)"
      />
    </UiLive>
  </div>
</template>

<style scoped>
.side {
  flex: 1;
  min-width: 0;
}
</style>
