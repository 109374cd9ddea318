import { expect, test } from 'vitest';
import { ratesOf } from '../../renderer/overview/rates.ts';

test('rates follow the real time between samples, and a restart is no negative rate', () => {
  const samples = [
    { at: 0, total: 100 },
    { at: 1000, total: 105 },
    { at: 5000, total: 113 },
    { at: 6000, total: 0 },
  ];
  expect(ratesOf(samples).slice(-4)).toEqual([0, 5, 2, 0]);
});
