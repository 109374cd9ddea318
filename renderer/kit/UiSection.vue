<script setup lang="ts">
import { useId } from 'vue';

/** A titled card whose children are padded rows with a line between them. `flush` leaves the inside to you. */
defineProps<{ title: string; hint?: string; flush?: boolean }>();
const id = useId();
</script>

<template>
  <section class="ui-section stack" :aria-labelledby="id">
    <div class="row">
      <div class="grow">
        <h2 :id="id">{{ title }}</h2>
        <p v-if="hint" class="muted small">{{ hint }}</p>
      </div>
      <slot name="actions" />
    </div>
    <div class="body card" :class="{ rows: !flush }"><slot /></div>
  </section>
</template>

<style scoped>
.ui-section {
  gap: 10px;
}
.body {
  display: flex;
  flex-direction: column;
  overflow: hidden;
}
.rows > :deep(:not(dialog)) {
  padding: 12px 16px;
}
.rows > :deep(* + :not(dialog)) {
  border-top: 1px solid var(--border);
}
</style>
