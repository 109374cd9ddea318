<script setup lang="ts">
import UiCopyButton from './UiCopyButton.vue';

/** Labelled values. Those that are undefined are left out. */
defineProps<{
  facts: readonly { label: string; value: string | number | undefined; mono?: boolean; copy?: boolean }[];
}>();
</script>

<template>
  <dl class="ui-facts">
    <template v-for="fact in facts.filter(({ value }) => value !== undefined)" :key="fact.label">
      <dt class="muted">{{ fact.label }}</dt>
      <dd class="row">
        <span :class="{ mono: fact.mono }">{{ fact.value }}</span>
        <UiCopyButton v-if="fact.copy" :text="String(fact.value)" />
      </dd>
    </template>
  </dl>
</template>

<style scoped>
.ui-facts {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  align-items: baseline;
  gap: 2px 20px;
}
dd {
  --gap: 4px;
  min-height: 24px;
  overflow-wrap: anywhere;
}
</style>
