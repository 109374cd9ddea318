<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { useDoubleClickGuard } from './double-click.ts';
import { useFeedback } from './feedback.ts';
import ToastItem from './ToastItem.vue';
import UiButton from './UiButton.vue';
import UiDialog from './UiDialog.vue';
import UiNames from './UiNames.vue';
import { useValidationWording } from './validation.ts';

useDoubleClickGuard();
useValidationWording();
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
    :width="feedback.question?.alternative ? 480 : 420"
    @update:open="feedback.answer('cancel')"
    @submit="feedback.answer('action')"
  >
    <p class="muted">{{ feedback.question?.message }}</p>
    <UiNames :names="feedback.question?.items ?? []" />
    <template v-if="feedback.question?.alternative" #actions>
      <UiButton @click="feedback.answer('alternative')">{{ feedback.question.alternative }}</UiButton>
    </template>
  </UiDialog>
</template>

<style>
/* The shield of double-click.ts. Each element of the top layer needs its own, since they are drawn over the body's. */
[data-shielded] :is(body, dialog[open], :popover-open)::after {
  content: '';
  position: fixed;
  z-index: 1000;
  top: calc(var(--click-y) - 5px);
  left: calc(var(--click-x) - 5px);
  width: 10px;
  height: 10px;
  cursor: pointer;
}
</style>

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
