import type { Extension } from '@codemirror/state';
import { shallowRef } from 'vue';

/** Applied to every editor and diff on the page, for example to mask secrets. */
export const sharedEditorExtensions = shallowRef<Extension>();
