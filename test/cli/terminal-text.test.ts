import { expect, test } from 'vitest';
import { columns } from '../../server/cli/terminal-text.ts';

test('columns line up under Chinese names and escaped control characters', () => {
  const rows = [
    ['订单.yaml', 'a'],
    ['x\x1b', 'b'],
    ['app', ''],
  ];
  expect(columns(rows).split('\n')).toEqual(['订单.yaml  a', 'x\\x1b      b', 'app']);
});
