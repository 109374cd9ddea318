<script setup lang="ts">
import { ArrowLeft, ArrowLeftRight, CircleCheck, GitCompareArrows } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { defaultNamespace } from '../../server/model/config-key.ts';
import type { Difference } from '../../server/tools/search/compare.ts';
import { api, useLive } from '../api/index.ts';
import { formatNumber, UiBadge, UiEmpty, UiIconButton, UiList, UiLive, UiSplit, useQueryParam } from '../kit/index.ts';
import NamespaceSelect from '../pickers/NamespaceSelect.vue';
import ComparedConfig from './ComparedConfig.vue';
import { t } from './messages.ts';

const left = useQueryParam('namespace', defaultNamespace);
const right = useQueryParam('compare');
const comparison = useLive(['configs'], (input) => api.namespaces.compare.query(input), {
  args: () => ({ left: left.value, right: right.value }),
});
const idOf = ({ group, dataId }: Difference): string => `${group}\0${dataId}`;
const chosen = ref<string>();
const shown = computed(() => {
  const differences = comparison.data?.differences ?? [];
  return differences.find((difference) => idOf(difference) === chosen.value) ?? differences[0];
});

function describe({ state }: Difference): string {
  if (state === 'content' || state === 'details') return t(`state.${state}`);
  return t('onlyIn', { namespace: state === 'left-only' ? left.value : right.value });
}

function swap(): void {
  [left.value, right.value] = [right.value, left.value];
}
</script>

<template>
  <div class="toolbar">
    <UiIconButton :icon="ArrowLeft" :label="t('back')" @click="right = ''" />
    <h2>{{ t('compare') }}</h2>
    <NamespaceSelect v-model="left" class="side" :label="t('left')" />
    <UiIconButton :icon="ArrowLeftRight" :label="t('swap')" @click="swap" />
    <NamespaceSelect v-model="right" class="side" :label="t('right')" />
    <span v-if="comparison.data && left !== right" class="muted small numeric truncate" role="status">
      {{
        t('summary', { different: formatNumber(comparison.data.different), same: formatNumber(comparison.data.same) })
      }}
      <template v-if="comparison.data.different > comparison.data.differences.length"
        >· {{ t('cut', { n: formatNumber(comparison.data.differences.length) }) }}</template
      >
    </span>
  </div>
  <UiEmpty v-if="left === right" :icon="GitCompareArrows" :title="t('chooseTwo')" :hint="t('chooseTwoHint')" />
  <UiLive v-else v-slot="{ data }" :of="comparison">
    <UiSplit v-if="shown" id="namespaces.compare" :size="300">
      <template #start>
        <UiList
          v-slot="{ row }"
          :rows="data.differences"
          :row-key="idOf"
          :row-height="44"
          :selected="idOf(shown)"
          :label="t('differences')"
          @select="chosen = idOf($event)"
        >
          <div class="name grow">
            <p class="truncate" :title="row.dataId">{{ row.dataId }}</p>
            <p class="muted truncate">{{ row.group }}</p>
          </div>
          <UiBadge class="state" :tone="row.state.endsWith('only') ? 'neutral' : 'warn'"
            ><span class="truncate">{{ describe(row) }}</span></UiBadge
          >
        </UiList>
      </template>
      <template #end
        ><ComparedConfig :key="idOf(shown)" :left="left" :right="right" :group="shown.group" :data-id="shown.dataId"
      /></template>
    </UiSplit>
    <UiEmpty v-else tone="ok" :icon="CircleCheck" :title="t('identical')" :hint="t('identicalHint')" />
  </UiLive>
</template>

<style scoped>
h2 {
  flex: none;
}
.side {
  width: 180px;
}
.name {
  line-height: 1.35;
}
.name .muted {
  font-size: 11px;
}
.state {
  max-width: 130px;
}
</style>
