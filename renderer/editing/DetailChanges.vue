<script setup lang="ts">
import { computed } from 'vue';
import type { Details } from '../../server/model/config-details.ts';
import { UiNotice } from '../kit/index.ts';
import { t } from './messages.ts';

const { before, after } = defineProps<{ before: Details; after: Details }>();
const fields = computed(() =>
  (['type', 'description', 'appName', 'tags'] as const).filter(
    (field) => (before[field] ?? '') !== (after[field] ?? ''),
  ),
);
</script>

<template>
  <UiNotice v-if="fields.length > 0" banner>
    <p v-for="field in fields" :key="field">{{ t(field) }}: {{ before[field] || '—' }} → {{ after[field] || '—' }}</p>
  </UiNotice>
</template>
