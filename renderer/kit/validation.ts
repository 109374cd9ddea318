import { useEventListener } from '@vueuse/core';
import { t } from './messages.ts';

function problemOf({ validity, min, max }: HTMLInputElement): string {
  if (validity.valid) return '';
  if (validity.valueMissing && !validity.badInput) return t('invalid.missing');
  if (validity.rangeUnderflow) return t('invalid.low', { min });
  if (validity.rangeOverflow) return t('invalid.high', { max });
  return t(validity.stepMismatch ? 'invalid.fraction' : 'invalid.other');
}

/** The browser words a refused field's bubble in its own language, which need not be the page's. */
export function useValidationWording(): void {
  const worded = new Set<HTMLInputElement>();
  function reword(input: HTMLInputElement): void {
    input.setCustomValidity('');
    input.setCustomValidity(problemOf(input));
    if (input.validity.valid || !input.isConnected) worded.delete(input);
    else worded.add(input);
  }
  useEventListener('invalid', ({ target }) => target instanceof HTMLInputElement && reword(target), { capture: true });
  // Our wording itself makes a field invalid, and code may fill the field, so look again before anything can submit.
  useEventListener(['input', 'click', 'keydown'], () => worded.forEach(reword), { capture: true });
}
