<script setup lang="ts">
import { formatNumber } from '../i18n/format.ts';
import { t } from './messages.ts';

/** Says under a list that it shows only its start. `filterable` is for a list whose filter finds the rest. */
defineProps<{ shown: number; total: number; filterable?: boolean }>();
</script>

<template>
  <p v-if="shown < total" class="footnote">
    {{ t('cutOff', { shown: formatNumber(shown), total: formatNumber(total) }) }}
    <template v-if="filterable">{{ t('filterForOthers') }}</template>
  </p>
</template>
