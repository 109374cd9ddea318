<script setup lang="ts">
import { computed, provide, useId } from 'vue';
import { fieldKey } from './field.ts';

/** `inline` puts the label and hint on the left and the control on the right, as in Settings. */
const props = defineProps<{ label: string; hint?: string; error?: string; inline?: boolean }>();
const id = useId();
const note = computed(() => props.error || props.hint);
provide(
  fieldKey,
  computed(() => ({
    id,
    'aria-describedby': note.value ? `${id}-note` : undefined,
    'aria-invalid': props.error ? true : undefined,
  })),
);
</script>

<template>
  <div class="ui-field" :class="{ inline }">
    <label :for="id">{{ label }}</label>
    <div class="input row"><slot /></div>
    <p
      v-if="note"
      :id="`${id}-note`"
      class="small"
      :class="error ? 'error' : 'muted'"
      :role="error ? 'alert' : undefined"
    >
      {{ note }}
    </p>
  </div>
</template>

<style scoped>
.ui-field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 4px;
}
label {
  font-weight: 500;
}
.input > :deep(.ui-select) {
  flex: 1;
}
.error {
  color: var(--danger);
}
.inline {
  grid-template-columns: minmax(0, 1fr) 240px;
  align-items: center;
  gap: 0 24px;
}
.inline:has([role='switch']) {
  grid-template-columns: minmax(0, 1fr) auto;
}
.inline .input {
  grid-area: 1 / 2 / span 2;
  justify-content: end;
}
.inline label:nth-last-child(2) {
  grid-row: span 2;
}
</style>
