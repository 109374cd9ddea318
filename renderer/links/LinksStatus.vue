<script setup lang="ts">
import { FolderSync } from 'lucide-vue-next';
import { computed } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiStatusItem } from '../kit/index.ts';
import { t } from './messages.ts';

const links = useLive(['links', 'configs'], () => api.links.list.query());
/** Saves that did not go out, which someone working in an IDE would otherwise miss. */
const count = computed(
  () => links.data?.reduce((sum, { counts }) => sum + counts['both-changed'] + counts.invalid, 0) ?? 0,
);
const broken = computed(() => links.data?.some(({ problem }) => problem));
</script>

<template>
  <UiStatusItem v-if="(count > 0 || broken) && links.state !== 'stopped'" to="/links" tone="warn" :icon="FolderSync">{{
    broken ? t('notFollowed') : t('attention', { count })
  }}</UiStatusItem>
</template>
