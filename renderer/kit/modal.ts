import { onBeforeUnmount, watch, type Ref } from 'vue';

/** Keeps a native dialog, which brings the focus trap and Escape, in step with `open`. */
export function useModal(dialog: Readonly<Ref<HTMLDialogElement | null>>, open: Ref<boolean>): void {
  watch([dialog, open], ([element, isOpen]) => (isOpen ? element?.showModal() : element?.close()), { flush: 'post' });
  // Only closing, not removing, gives the focus back.
  onBeforeUnmount(() => dialog.value?.close());
}
