/** A second actor comes between preview and confirm, and between apply and Undo, of every changing call. */
import { describe, expect, test } from 'vitest';
import { loadRouter } from '../../../server/console/router.ts';
import { configRows } from './config-rows.ts';
import { fileRows } from './file-rows.ts';
import { followRows } from './follow-rows.ts';
import { remoteRows } from './remote-rows.ts';
import { serverRows } from './server-rows.ts';
import { setupRows } from './setup-rows.ts';
import { storageRows } from './storage-rows.ts';

const rows = { ...configRows, ...fileRows, ...followRows, ...remoteRows, ...serverRows, ...setupRows, ...storageRows };

/** A call may refuse, or leave out what has moved on. It may not fail for a reason of the test's own making. */
const allowRefusal = (call: Promise<unknown>) =>
  call.catch((error) =>
    expect(['conflict', 'exists', 'not-found'], String(error)).toContain(error.data?.failure?.code),
  );

test('every changing call has a row, and every row a call', async () => {
  const procedures: Record<string, any> = (await loadRouter())._def.procedures;
  const mutations = Object.keys(procedures).filter((path) => procedures[path]._def.type === 'mutation');
  const covered = new Set(Object.keys(rows).map((title) => title.split(' ')[0]));
  expect([...covered].sort()).toEqual(mutations.sort());
});

describe.each(Object.entries(rows).flatMap(([title, row]) => (typeof row === 'string' ? [] : { title, start: row })))(
  '$title',
  ({ start }) => {
    test('keeps what a second actor did after the preview', async () => {
      const { confirm, meddle, read } = await start();
      await meddle();
      const theirs = await read();
      await allowRefusal(confirm());
      expect(await read()).toEqual(theirs);
    });

    test('makes its change when left alone, and any Undo takes back that and nothing else', async () => {
      const alone = await start();
      const before = await alone.read();
      const result = await alone.confirm();
      expect(await alone.read()).not.toEqual(before);
      if (typeof alone.undo === 'string') return;
      await alone.undo(result);
      expect(await alone.read()).toEqual(before);

      const { confirm, meddle, read, undo } = await start();
      const applied = await confirm();
      await meddle();
      const theirs = await read();
      await allowRefusal((undo as typeof alone.undo)(applied));
      expect(await read()).toEqual(theirs);
    });
  },
);
