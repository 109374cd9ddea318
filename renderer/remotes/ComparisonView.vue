<script setup lang="ts">
import { CloudOff, KeyRound } from 'lucide-vue-next';
import { shallowRef } from 'vue';
import type { Comparison, Remote, Scope } from '../../server/tools/remotes/index.ts';
import { api } from '../api/index.ts';
import { UiButton, UiEmpty, UiNotice, useAction } from '../kit/index.ts';
import FailedPushes from './FailedPushes.vue';
import { useJob } from './job.ts';
import JobBar from './JobBar.vue';
import { t } from './messages.ts';
import TransferView from './TransferView.vue';

/** Compares as it appears. The page draws it anew for another remote or scope. */
const props = defineProps<{ remote: Remote; scope: Scope }>();
const emit = defineEmits<{ compared: [comparison: Comparison]; edit: [] }>();
const comparison = shallowRef<Comparison>();
const { progress, run, cancel } = useJob({ cancelOnLeave: true });
const compare = useAction(
  async () => {
    const started = api.remotes.compare.mutate({ name: props.remote.name, scope: props.scope });
    const result = await run(started, (ticket) => api.remotes.comparison.query(ticket));
    comparison.value = result;
    emit('compared', result);
  },
  { inline: true },
);
if (props.remote.password !== 'missing') void compare.run();
defineExpose({ compare });
</script>

<template>
  <div class="pane">
    <FailedPushes :name="remote.name" />
    <JobBar v-if="progress" :progress="progress" @cancel="cancel" />
    <UiEmpty
      v-if="remote.password === 'missing'"
      :icon="KeyRound"
      :title="t('needsPassword')"
      :hint="t('passwordHint')"
    >
      <UiButton variant="primary" @click="emit('edit')">{{ t('signIn') }}</UiButton>
    </UiEmpty>
    <template v-else-if="comparison">
      <UiNotice v-if="compare.error" tone="danger" banner>{{ compare.error }}</UiNotice>
      <UiNotice v-if="comparison.denied.length > 0" tone="warn" banner>{{
        t('denied', { names: comparison.denied.join(', ') })
      }}</UiNotice>
      <TransferView
        v-if="comparison.compared.length > 0"
        :remote="remote"
        :comparison="comparison"
        @stale="compare.run()"
      />
    </template>
    <UiEmpty v-else-if="compare.error" tone="danger" :icon="CloudOff" :title="t('unreachable')" :hint="compare.error">
      <UiButton @click="emit('edit')">{{ t('edit', { name: remote.name }) }}</UiButton>
    </UiEmpty>
  </div>
</template>
