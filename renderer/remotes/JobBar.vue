<script setup lang="ts">
import type { JobProgress } from '../../server/tools/remotes/jobs.ts';
import { formatNumber, UiButton } from '../kit/index.ts';
import { t } from './messages.ts';

defineProps<{ progress: JobProgress }>();
const emit = defineEmits<{ cancel: [] }>();
</script>

<template>
  <div class="toolbar" aria-busy="true">
    <span>{{ t(`phase.${progress.phase}`) }}</span>
    <progress
      class="grow"
      :aria-label="t(`phase.${progress.phase}`)"
      v-bind="progress.total > 0 ? { value: progress.done, max: progress.total } : {}"
    />
    <span v-if="progress.total > 0" class="muted numeric">{{
      t('progress', { done: formatNumber(progress.done), total: formatNumber(progress.total) })
    }}</span>
    <UiButton small @click="emit('cancel')">{{ t('cancel') }}</UiButton>
  </div>
</template>

<style scoped>
progress {
  accent-color: var(--accent-solid);
}
</style>
