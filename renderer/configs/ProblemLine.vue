<script setup lang="ts">
import { computed } from 'vue';
import type { Problem } from '../../server/formats/problems.ts';
import { describeMessage } from '../api/index.ts';
import { UiStatus } from '../kit/index.ts';
import { t } from './messages.ts';

/** The gravest problem of a text, as a button that goes to its line. */
const { problems } = defineProps<{ problems: Problem[] }>();
const emit = defineEmits<{ go: [line: number] }>();
const first = computed(() => problems.find(({ severity }) => severity === 'error') ?? problems[0]);
</script>

<template>
  <div role="status">
    <p v-if="first?.code === 'too-large'" class="problem muted small">{{ t('tooLargeToCheck') }}</p>
    <button
      v-else-if="first"
      type="button"
      class="problem row small"
      :title="describeMessage(first.reason)"
      @click="emit('go', first.line)"
    >
      <UiStatus class="grow" :tone="first.severity === 'error' ? 'danger' : 'warn'">{{
        t('problemAt', { line: first.line, problem: describeMessage(first.reason) })
      }}</UiStatus>
      <span v-if="problems.length > 1" class="more muted">{{ t('moreProblems', { count: problems.length - 1 }) }}</span>
    </button>
  </div>
</template>

<style scoped>
.problem {
  width: 100%;
  padding: 5px 12px;
  border-top: 1px solid var(--border);
  background: var(--bg-subtle);
  text-align: start;
}
.more {
  flex: none;
}
</style>
