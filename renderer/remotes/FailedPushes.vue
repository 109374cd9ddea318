<script setup lang="ts">
import { computed } from 'vue';
import { keyId } from '../../server/model/config-key.ts';
import { describeMessage } from '../api/failure.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiFirstFew, UiNotice, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ name: string }>();
const all = useLive(['remotes'], () => api.remotes.failedPushes.query());
const notices = computed(() => {
  const failed = all.data?.find(({ name }) => name === props.name)?.failed ?? [];
  return [
    { title: 'failed', tone: 'danger', rows: failed.filter(({ unconfirmed }) => !unconfirmed) } as const,
    { title: 'unconfirmed', tone: 'warn', rows: failed.filter(({ unconfirmed }) => unconfirmed) } as const,
  ].filter(({ rows }) => rows.length > 0);
});
const dismiss = useAction((keys: (typeof notices.value)[number]['rows']) =>
  api.remotes.dismissFailures.mutate({ name: props.name, keys }),
);
</script>

<template>
  <UiNotice
    v-for="{ title, tone, rows } in notices"
    :key="title"
    :tone="tone"
    banner
    :title="t(title, { count: rows.length })"
  >
    <UiFirstFew v-slot="{ item }" :items="rows" :max="5" :item-key="keyId">
      <p>
        <code>{{ item.dataId }}</code>: {{ describeMessage(item.reason) }}
      </p>
    </UiFirstFew>
    <template #actions
      ><UiButton small @click="dismiss.run(rows)">{{ t('dismiss') }}</UiButton></template
    >
  </UiNotice>
</template>
