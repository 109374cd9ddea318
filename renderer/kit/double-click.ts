import { useEventListener, useTimeoutFn } from '@vueuse/core';

/** The default double-click time of Windows, macOS and most Linux desktops is no longer. */
const DOUBLE_CLICK_MS = 500;
/** Buttons that act. Pressing a toggle, a menu's button or a column's heading twice is harmless, and may be meant. */
const ACTS =
  'button:not([aria-pressed], [aria-haspopup], [popovertarget], [role], [role=columnheader] *), [role=menuitem]';

/**
 * Makes a double click act once. The first click may remove its toast, row or dialog, and the second would land on
 * whatever moved under the pointer. So a small shield covers that spot for a moment, and a click that the system
 * counts as a repeat, by its own slower setting, is dropped too.
 */
export function useDoubleClickGuard(): void {
  const root = document.documentElement;
  const lower = useTimeoutFn(() => delete root.dataset.shielded, DOUBLE_CLICK_MS, { immediate: false });
  let acted = false;

  function guard(event: MouseEvent): void {
    // The keyboard's clicks have a count of 0.
    if (event.detail === 0) return;
    if (event.detail > 1 && acted) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    acted = event.target instanceof Element && event.target.closest(ACTS) !== null;
    if (!acted) return;
    root.style.setProperty('--click-x', `${event.clientX}px`);
    root.style.setProperty('--click-y', `${event.clientY}px`);
    root.dataset.shielded = '';
    lower.start();
  }
  useEventListener('click', guard, { capture: true });
}
