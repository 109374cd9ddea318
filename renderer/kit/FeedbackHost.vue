<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { useFeedback } from './feedback.ts';
import ToastItem from './ToastItem.vue';
import UiDialog from './UiDialog.vue';

const feedback = useFeedback();
const toasts = useTemplateRef<HTMLElement>('toasts');
// What entered the top layer last is drawn on top, so this puts a new toast above an open dialog.
watch([toasts, () => feedback.toasts.at(-1)], ([element]) => {
  element?.hidePopover();
  element?.showPopover();
});
</script>

<template>
  <div ref="toasts" popover="manual" class="toasts stack" role="log">
    <ToastItem v-for="toast in feedback.toasts" :key="toast.id" :toast="toast" @dismiss="feedback.dismiss(toast.id)" />
  </div>
  <UiDialog
    :open="feedback.question !== undefined"
    :title="feedback.question?.title ?? ''"
    :action="feedback.question?.action"
    :danger="feedback.question?.danger"
    :width="420"
    @update:open="feedback.answer(false)"
    @submit="feedback.answer(true)"
  >
    <p class="muted">{{ feedback.question?.message }}</p>
  </UiDialog>
</template>

<style scoped>
.toasts {
  --gap: 8px;
  inset: auto 18px 68px auto;
  width: 360px;
  padding: 0;
  overflow: visible;
  border: 0;
  background: none;
}
</style>
