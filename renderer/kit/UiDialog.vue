<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { useId, useTemplateRef } from 'vue';
import { t } from './messages.ts';
import { useModal } from './modal.ts';
import UiButton from './UiButton.vue';
import UiIconButton from './UiIconButton.vue';
import UiNotice from './UiNotice.vue';

/** A form in a modal. `action` labels its submit button; the `actions` slot adds other buttons. */
const { width = 460 } = defineProps<{
  title: string;
  width?: number;
  action?: string;
  danger?: boolean;
  busy?: boolean;
  disabled?: boolean;
  error?: string;
}>();
const emit = defineEmits<{ submit: [] }>();
const open = defineModel<boolean>('open', { required: true });
const dialog = useTemplateRef<HTMLDialogElement>('dialog');
const id = useId();
useModal(dialog, open);
</script>

<template>
  <dialog ref="dialog" class="floating" :style="{ width: `${width}px` }" :aria-labelledby="id">
    <form v-if="open" @submit.prevent="emit('submit')">
      <h2 :id="id">{{ title }}</h2>
      <div class="body stack scroll">
        <slot />
      </div>
      <div v-if="error" class="error">
        <UiNotice tone="danger">{{ error }}</UiNotice>
      </div>
      <div v-if="action || $slots.actions" class="actions row">
        <UiButton @click="open = false">{{ t('cancel') }}</UiButton>
        <slot name="actions" />
        <UiButton
          v-if="action"
          type="submit"
          :variant="danger ? 'danger' : 'primary'"
          :busy="busy"
          :disabled="disabled"
          >{{ action }}</UiButton
        >
      </div>
      <!-- Last, so that the first field takes the focus. -->
      <UiIconButton class="close" :icon="X" :label="t('close')" @click="open = false" />
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  max-width: calc(100vw - 48px);
  margin-top: 10vh;
  padding: 0;
  white-space: normal;
}
form {
  display: flex;
  flex-direction: column;
  max-height: 80vh;
}
h2 {
  padding: 16px 48px 8px 20px;
  font-size: var(--text-lg);
  overflow-wrap: anywhere;
}
.body {
  padding: 4px 20px 20px;
  overflow-wrap: anywhere;
}
.actions {
  justify-content: end;
  padding: 12px 20px;
  border-top: 1px solid var(--border);
}
.close {
  position: absolute;
  top: 13px;
  right: 12px;
}
.error {
  flex: none;
  padding: 0 20px 16px;
  overflow-wrap: anywhere;
}
</style>
