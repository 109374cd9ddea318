<script setup lang="ts">
import { useFeedback } from './feedback.ts';
import ToastItem from './ToastItem.vue';
import UiDialog from './UiDialog.vue';

const feedback = useFeedback();
</script>

<template>
  <div class="toasts stack" role="log">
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
  position: fixed;
  z-index: 1000;
  right: 18px;
  bottom: 40px;
  width: 360px;
}
</style>
