import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Client } from '../../server/core/clients/client.ts';
import { PatternIndex } from '../../server/core/patterns/pattern-index.ts';
import { PatternWatches } from '../../server/core/patterns/pattern-watches.ts';
import { matcherOf, type Name } from '../../server/core/patterns/pattern.ts';

const named = (name: string) => ({ namespace: 'n', group: 'g', name });

test.for([
  ['shop', 'shop'],
  ['*', 'shop shop-a a-shop a-shop-b other'],
  ['shop*', 'shop shop-a'],
  ['*shop', 'shop a-shop'],
  ['*shop*', 'shop shop-a a-shop a-shop-b'],
  ['sh*op*', 'shop shop-a'],
  ['s*p', ''],
])('%s matches what it does in the SDKs', ([pattern, expected]) => {
  const names = ['shop', 'shop-a', 'a-shop', 'a-shop-b', 'other'];
  expect(names.filter((name) => matcherOf(named(pattern!))(named(name))).join(' ')).toBe(expected);
});

test('the index finds each matching pattern once, and none that was deleted', () => {
  const text = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
  const nameOf = (part: fc.Arbitrary<string>) =>
    fc.record({ namespace: fc.constantFrom('m', 'n'), group: part, name: part });
  const patterns = fc.array(nameOf(text('a', 'b', '*', '*')), { maxLength: 40, size: 'max' });
  const property = fc.property(patterns, patterns, nameOf(text('a', 'a', 'b', 'b', '*')), (kept, deleted, name) => {
    const index = new PatternIndex<number>();
    for (const [at, pattern] of [...kept, ...deleted].entries()) index.add(pattern, at);
    for (const [at, pattern] of deleted.entries()) index.delete(pattern, kept.length + at);
    const expected = kept.flatMap((pattern, at) => (matcherOf(pattern)(name) ? [at] : []));
    expect(index.matching(name).sort((a, b) => a - b)).toEqual(expected);
  });
  fc.assert(property, { seed: Number(process.env.CONFDESK_SEED ?? 1), numRuns: 300 });
});

test('the limits refuse a watch or end it, and its room is then free again', () => {
  const names = [named('a1'), named('a2'), named('b1')];
  let review!: (name: Name) => void;
  const catalog = {
    candidates: () => names,
    has: () => true,
    onReview: (listener: typeof review) => (review = listener),
  };
  const watches = new PatternWatches(catalog, { perClient: 5, watches: 2, names: 3 });
  const ended: string[] = [];
  const add = (name: string) =>
    watches.add(
      {
        client: {} as Client,
        pattern: named(name),
        accepts: () => true,
        wake() {},
        overflowed: () => ended.push(name),
      },
      [],
    );

  add('a*');
  expect(() => add('*')).toThrow('can match 3 names');
  add('b*');
  expect(() => add('c*')).toThrow('all of them together 2');
  review(named('a3'));
  expect(ended).toEqual(['a*']);
  expect(add('a*').matched.size).toBe(2);
});
