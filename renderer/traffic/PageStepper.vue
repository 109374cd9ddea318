<script setup lang="ts">
import { ChevronLeft, ChevronRight } from 'lucide-vue-next';
import { computed } from 'vue';
import type { Page } from '../../server/tools/inspect/page.ts';
import { formatNumber, UiIconButton } from '../kit/index.ts';
import { t } from './messages.ts';

/** Shows nothing for a list that fits on one page. */
const props = defineProps<{ of: Page<unknown> }>();
const emit = defineEmits<{ turn: [page: number] }>();
const before = computed(() => props.of.page * props.of.pageSize);
const last = computed(() => before.value + props.of.rows.length);
</script>

<template>
  <div v-if="of.total > of.pageSize" class="stepper row small">
    <span class="muted numeric">{{
      t('range', { from: formatNumber(before + 1), to: formatNumber(last), total: formatNumber(of.total) })
    }}</span>
    <UiIconButton
      small
      :icon="ChevronLeft"
      :label="t('previous')"
      :disabled="of.page === 0"
      @click="emit('turn', of.page - 1)"
    />
    <UiIconButton
      small
      :icon="ChevronRight"
      :label="t('next')"
      :disabled="last >= of.total"
      @click="emit('turn', of.page + 1)"
    />
  </div>
</template>

<style scoped>
.stepper {
  flex: none;
  justify-content: end;
  padding: 4px 12px;
  border-top: 1px solid var(--border);
}
</style>
