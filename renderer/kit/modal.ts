import { useEventListener } from '@vueuse/core';
import { onBeforeUnmount, watch, type Ref } from 'vue';

/** Keeps a native dialog, which brings the focus trap and Escape, in step with `open`. */
export function useModal(dialog: Readonly<Ref<HTMLDialogElement | null>>, open: Ref<boolean>): void {
  watch([dialog, open], ([element, isOpen]) => (isOpen ? element?.showModal() : element?.close()), { flush: 'post' });
  useEventListener(dialog, 'close', () => (open.value = dialog.value?.open ?? false));
  // `close` comes a frame after Escape, when the next key may have been pressed. A file input's `cancel` bubbles.
  useEventListener(dialog, 'cancel', (event) => {
    if (event.target === dialog.value) open.value = false;
  });
  // Only closing, not removing, gives the focus back.
  onBeforeUnmount(() => dialog.value?.close());
}
