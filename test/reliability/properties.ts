import fc from 'fast-check';
import { ConfdeskError } from '../../server/model/errors.ts';
import { seed, setting } from './support.ts';

export const check = (property: fc.IRawProperty<any>) =>
  fc.assert(property, { seed, numRuns: setting('PROPERTY_RUNS', 300) });

export const anyText = fc.string({ unit: 'binary' });

/** Text made of the pieces that a parser gives meaning to, which reaches far more of it than random text. */
export const textOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 16, size: 'max' }).map((parts) => parts.join(''));

/** Nothing if the parser refuses with a message for the user. Any other exception fails the test. */
export function unlessRefused<Result>(parse: () => Result) {
  try {
    return parse();
  } catch (error) {
    if (error instanceof ConfdeskError) return undefined;
    throw error;
  }
}
