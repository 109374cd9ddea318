<script setup lang="ts">
import { useInfiniteScroll } from '@vueuse/core';
import { CircleCheck, TriangleAlert } from 'lucide-vue-next';
import { ref, useTemplateRef } from 'vue';
import type { Live, Outputs } from '../api/index.ts';
import { formatNumber, UiButton, UiEmpty, UiLive, UiMenu } from '../kit/index.ts';
import { filesLocation } from '../locations/files.ts';
import { useFileMenu } from './file-menu.ts';
import { t } from './messages.ts';
import { reasonText } from './reasons.ts';

const props = defineProps<{ problems: Live<Outputs['files']['problems']> }>();
const menuOf = useFileMenu();

// Rows wrap to any height, so they cannot be in a virtual list. They are added as the end comes near.
const rowsAtOnce = 50;
const shown = ref(rowsAtOnce);
useInfiniteScroll(useTemplateRef<HTMLElement>('list'), () => void (shown.value += rowsAtOnce), {
  distance: 600,
  canLoadMore: () => shown.value < (props.problems.data?.rows.length ?? 0),
});
</script>

<template>
  <UiLive v-slot="{ data }" :of="problems">
    <UiEmpty
      v-if="data.total === 0"
      :icon="CircleCheck"
      tone="ok"
      :title="t('noProblems')"
      :hint="t('noProblemsHint')"
    />
    <ul v-else ref="list" class="scroll grow">
      <li v-for="{ path, kind, key, reason } in data.rows.slice(0, shown)" :key="path + reason.code" class="row">
        <TriangleAlert :size="15" class="warning" aria-hidden="true" />
        <div class="grow">
          <p>
            <strong>{{ key?.dataId ?? path.split(/[\\/]/).at(-1) }}</strong> {{ reasonText(reason) }}
          </p>
          <p class="mono small muted">{{ path }}</p>
        </div>
        <UiButton v-if="key" small variant="ghost" :to="filesLocation(key)">{{ t('show') }}</UiButton>
        <UiButton v-else-if="kind !== 'snapshot' && kind !== 'failover'" small variant="ghost" to="/files?tab=naming">{{
          t('show')
        }}</UiButton>
        <UiMenu small :label="t('actionsFor', { name: path })" :items="menuOf(path)" />
      </li>
      <li v-if="data.total > data.rows.length && shown >= data.rows.length" class="muted small">
        {{ t('cutOff', { shown: formatNumber(data.rows.length), total: formatNumber(data.total) }) }}
      </li>
    </ul>
  </UiLive>
</template>

<style scoped>
li {
  gap: 10px;
  padding: 8px 16px;
  border-bottom: 1px solid var(--border);
  overflow-wrap: anywhere;
}
strong {
  margin-right: 4px;
}
</style>
