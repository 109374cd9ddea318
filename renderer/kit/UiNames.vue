<script setup lang="ts">
import { t } from './messages.ts';

const MAX_NAMED = 8;

/** The first few things that an action is done to, and a count of the others. */
defineProps<{ names: readonly string[] }>();
</script>

<template>
  <ul v-if="names.length > 0" class="names small">
    <li v-for="name in names.slice(0, MAX_NAMED)" :key="name" class="truncate" :title="name">
      <code>{{ name }}</code>
    </li>
    <li v-if="names.length > MAX_NAMED" class="muted">{{ t('andMore', { count: names.length - MAX_NAMED }) }}</li>
  </ul>
</template>

<style scoped>
.names {
  flex: none;
  margin: 0;
  padding: 0;
  list-style: none;
}
</style>
