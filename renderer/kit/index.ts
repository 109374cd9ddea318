import { defineAsyncComponent } from 'vue';

export { default as UiBadge } from './UiBadge.vue';
export { default as UiButton } from './UiButton.vue';
export { default as UiCheckbox } from './UiCheckbox.vue';
export { default as UiCode } from './UiCode.vue';
export { default as UiCopyButton } from './UiCopyButton.vue';
export { default as UiCutOff } from './UiCutOff.vue';
export { default as UiDialog } from './UiDialog.vue';
export { default as UiDialogPane } from './UiDialogPane.vue';
export { default as UiEmpty } from './UiEmpty.vue';
export { default as UiFacts } from './UiFacts.vue';
export { default as UiField } from './UiField.vue';
export { default as UiIconButton } from './UiIconButton.vue';
export { default as UiInput } from './UiInput.vue';
export { default as UiKbd } from './UiKbd.vue';
export { default as UiList } from './UiList.vue';
export { default as UiLive } from './UiLive.vue';
export { default as UiMenu } from './UiMenu.vue';
export { default as UiNames } from './UiNames.vue';
export { default as UiNotice } from './UiNotice.vue';
export { default as UiPage } from './UiPage.vue';
export { default as UiPathInput } from './UiPathInput.vue';
export { default as UiSection } from './UiSection.vue';
export { default as UiSegmented } from './UiSegmented.vue';
export { default as UiSelect } from './UiSelect.vue';
export { default as UiSparkline } from './UiSparkline.vue';
export { default as UiSplit } from './UiSplit.vue';
export { default as UiStatus } from './UiStatus.vue';
export { default as UiStatusItem } from './UiStatusItem.vue';
export { default as UiSwitch } from './UiSwitch.vue';
export { default as UiTable } from './UiTable.vue';
export { default as UiTabs } from './UiTabs.vue';
export { default as UiTextarea } from './UiTextarea.vue';
export { default as UiTime } from './UiTime.vue';

// CodeMirror loads when an editor is first drawn.
export const UiCodeEditor = defineAsyncComponent(() => import('./UiCodeEditor.vue'));
export const UiDiff = defineAsyncComponent(() => import('./UiDiff.vue'));

export { useAction } from './action.ts';
export { useClock } from './clock.ts';
export { desktop } from './desktop.ts';
export { describeLineFormat } from './editor/line-format.ts';
export { sharedEditorExtensions } from './editor/shared-extensions.ts';
export { ask, confirmAction, toast, toastError, type Question } from './feedback.ts';
export { useQueryParam } from './query-param.ts';
export type { Choice, Column, MenuItem, Tone } from './types.ts';
export * from '../i18n/format.ts';
