import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { watch } from 'vue';
import { maskValue } from '../../server/formats/secrets.ts';
import { sharedEditorExtensions } from '../kit/editor/shared-extensions.ts';
import { maskPage } from './page-mask.ts';

/** Presenter mode changes only what is drawn. It is kept per browser, and applies to all its tabs. */
export const usePresenter = defineStore('presenter', () => {
  const on = useLocalStorage('confdesk.presenter', false, { writeDefaults: false });

  watch(
    on,
    (masking, _, onCleanup) => {
      if (!masking) return;
      const { dataset } = document.documentElement;
      const unmaskPage = maskPage(document.body);
      // The editors' mask comes with CodeMirror, which loads on demand. Until then no editor is shown.
      dataset.editors = 'hidden';
      void import('./editor-mask.ts').then(({ editorMask }) => {
        if (!on.value) return;
        sharedEditorExtensions.value = editorMask;
        requestAnimationFrame(() => delete dataset.editors);
      });
      onCleanup(() => {
        unmaskPage();
        sharedEditorExtensions.value = undefined;
        delete dataset.editors;
      });
    },
    { immediate: true },
  );

  return { on };
});

/** For a config's value that is drawn apart from its key. Text that holds both is masked without being asked. */
export function shownValue(key: string, value: string): string {
  return usePresenter().on ? maskValue(key, value) : value;
}
