<script setup lang="ts">
import { useTimeoutFn } from '@vueuse/core';
import { X } from 'lucide-vue-next';
import { useAction } from './action.ts';
import type { Toast } from './feedback.ts';
import { t } from './messages.ts';
import { toneIcons } from './tone-icons.ts';
import UiButton from './UiButton.vue';
import UiIconButton from './UiIconButton.vue';

const { toast } = defineProps<{ toast: Toast }>();
const emit = defineEmits<{ dismiss: [] }>();
const { start, stop } = useTimeoutFn(() => emit('dismiss'), toast.undo || toast.tone === 'danger' ? 12_000 : 4000);
const undo = useAction(async () => {
  await toast.undo?.();
  emit('dismiss');
});
</script>

<template>
  <div
    class="toast floating row"
    :data-tone="toast.tone ?? 'ok'"
    @pointerenter="stop"
    @focusin="stop"
    @pointerleave="start()"
  >
    <component :is="toneIcons[toast.tone ?? 'ok']" :size="16" class="icon" aria-hidden="true" />
    <p class="grow">{{ toast.message }}</p>
    <UiButton v-if="toast.undo" small :busy="undo.busy" @click="undo.run()">{{ t('undo') }}</UiButton>
    <UiIconButton small :icon="X" :label="t('dismiss')" @click="emit('dismiss')" />
  </div>
</template>

<style scoped>
.toast {
  padding: 8px 8px 8px 12px;
  overflow-wrap: anywhere;
  transition: translate 0.15s;
  @starting-style {
    translate: 0 8px;
  }
}
.icon {
  color: var(--tone);
}
</style>
