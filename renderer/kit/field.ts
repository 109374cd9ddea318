import { inject, type ComputedRef, type InjectionKey } from 'vue';

type FieldAttributes = ComputedRef<{ id: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>;

export const fieldKey: InjectionKey<FieldAttributes> = Symbol('field');

/** The attributes that tie a control to the label and hint of the UiField around it. */
export function useField(): FieldAttributes | undefined {
  return inject(fieldKey, undefined);
}
