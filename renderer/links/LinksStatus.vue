<script setup lang="ts">
import { FolderSync } from 'lucide-vue-next';
import { computed, watch } from 'vue';
import { api, useLive } from '../api/index.ts';
import { toast, UiStatusItem } from '../kit/index.ts';
import { t } from './messages.ts';

const links = useLive(['links', 'configs'], () => api.links.list.query());
const unpublished = computed(() =>
  links.data?.flatMap(({ path: folder, unpublished: paths }) => paths.map((path) => `${folder}/${path}`)),
);
const count = computed(() => unpublished.value?.length ?? 0);
watch(unpublished, (now, before) => {
  const known = new Set(before ?? now);
  const [path, ...others] = now?.filter((each) => !known.has(each)) ?? [];
  if (path) toast(t('savedNotPublished', { path, count: others.length + 1 }), { tone: 'warn' });
});
const broken = computed(() => links.data?.some(({ problem }) => problem));
</script>

<template>
  <UiStatusItem v-if="(count > 0 || broken) && links.state !== 'stopped'" to="/links" tone="warn" :icon="FolderSync">{{
    broken ? t('notFollowed') : t('attention', { count })
  }}</UiStatusItem>
</template>
