<script setup lang="ts">
import { FilePen, Power } from 'lucide-vue-next';
import { computed } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiStatusItem } from '../kit/index.ts';
import { filesLocation } from '../locations/files.ts';
import { t } from './messages.ts';

// Asking now and then is also what keeps the server following the disk while a console is open.
const overrides = useLive(['files'], () => api.files.overrides.query(), { everyMs: 30_000 });
const firstKey = computed(() => overrides.data?.first[0]?.key);
</script>

<template>
  <UiStatusItem v-if="overrides.data?.failovers && firstKey" :to="filesLocation(firstKey)" :icon="FilePen" tone="warn">
    {{ t('overrideCount', { count: overrides.data.failovers }) }}
  </UiStatusItem>
  <UiStatusItem v-if="overrides.data?.switches" to="/files?tab=naming" :icon="Power" tone="warn">{{
    t('switchIsOn')
  }}</UiStatusItem>
</template>
