import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRoutine } from '../../server/model/remote-changes.ts';
import { consoleServer } from '../console/test-server.ts';
import { author, keyNamed } from '../support/server.ts';
import { fakeNacos, name, pair, syncWith } from './remotes-support.ts';

type Server = Awaited<ReturnType<typeof consoleServer>>;

const put = (side: Server, content: string, details = {}, key = keyNamed('a')) =>
  side.server.core.configs.publish({ ...key, content, details }, author);

function held({ server: { core } }: Server, key = keyNamed('a')) {
  const config = core.configs.get(key);
  return config?.formal && flat({ content: core.configs.text(config.formal), details: config.details });
}

const flat = (side) =>
  side && Object.fromEntries(Object.entries({ content: side.content, ...side.details }).filter(([, value]) => value));

/** Both sides have agreed on the config `a`. */
async function agreed() {
  const sync = await pair();
  await put(sync.team, 'old', { type: 'yaml', description: 'old' });
  await sync.transfer('pull', await sync.preview());
  return { ...sync, states: async () => (await sync.preview()).map(({ state }) => state) };
}

test("a push keeps a teammate's description, even where it overwrites their content", async () => {
  const { here, team, preview, review, transfer } = await agreed();
  await put(here, 'mine');
  await put(team, 'theirs', { type: 'json', description: 'theirs' });
  const rows = await review('push', await preview());
  const expected = { content: 'mine', type: 'json', description: 'theirs' };
  expect(flat(rows[0]!.wanted)).toEqual(expected);
  await transfer('push', rows);
  expect(held(team)).toEqual(expected);
});

test.each(['before', 'after'])(
  'a description edited on both sides, there %s the comparison, is a conflict',
  async (when) => {
    const { here, team, preview, transfer, states } = await agreed();
    await put(here, 'old', { description: 'mine' });
    const early = await preview();
    await put(team, 'old', { description: 'theirs' });
    if (when === 'after') expect(await transfer('push', early)).toMatchObject({ done: 0, failed: [{ dataId: 'a' }] });
    expect([await states(), held(team).description]).toEqual([['conflict'], 'theirs']);
    await transfer('push', await preview());
    expect([await states(), held(team).description]).toEqual([[], 'mine']);
  },
);

test.each([
  ['push', 'mine', { description: 'later' }],
  ['push', 'mine', { tags: 'later' }],
  ['pull', 'theirs', { description: 'later' }],
] as const)('a %s of %s content is refused after a change to %o there', async (direction, content, details) => {
  const { here, team, preview, review, transfer } = await agreed();
  await put(direction === 'push' ? here : team, content);
  const rows = await review(direction, await preview());
  await put(team, held(team).content, details);
  const before = [held(here), held(team)];
  const outcome = await transfer(direction, rows).catch((error) => error.message);
  expect(JSON.stringify(outcome)).toMatch(/changed.there|changed on the server/);
  expect([held(here), held(team)]).toEqual(before);
});

test('a pull keeps the details that were edited here, and takes the others', async () => {
  const { here, team, preview, transfer } = await agreed();
  await put(here, 'old', { tags: 'mine' });
  for (const appName of ['first', 'second']) {
    await put(team, appName, { appName });
    await transfer('pull', await preview());
    expect(held(here)).toEqual({ content: appName, type: 'yaml', description: 'old', tags: 'mine', appName });
  }
});

test('a pull does not take content that is newer than its preview', async () => {
  const { here, team, preview, transfer } = await agreed();
  await put(team, 'shown');
  const rows = await preview();
  await put(team, 'newer');
  await expect(transfer('pull', rows)).rejects.toThrow('Nothing was pulled');
  expect(held(here).content).toBe('old');
});

test.each(['pull', 'push'] as const)('the undo of a %s keeps what was done since', async (direction) => {
  const { here, team, preview, transfer, undo } = await agreed();
  const [source, target] = direction === 'pull' ? [team, here] : [here, team];
  await put(source, 'new');
  const outcome = await transfer(direction, await preview());
  await put(target, 'new', { description: 'later' });
  await expect(undo(outcome)).rejects.toMatchObject({ data: { failure: { code: 'conflict' } } });
  expect(held(target)).toMatchObject({ content: 'new', description: 'later' });
});

test('a push is not taken back once the remote is read-only', async () => {
  const { here, team, remotes, preview, transfer, undo } = await agreed();
  await put(here, 'new');
  const outcome = await transfer('push', await preview());
  await remotes.setWritable.mutate({ name, writable: false });
  await expect(undo(outcome)).rejects.toThrow('read-only');
  expect(held(team).content).toBe('new');
});

test('a call is refused if the remote that it showed has been edited', async () => {
  const [{ remotes }, other] = [await pair(), await consoleServer()];
  const seen = (await remotes.list.query())[0]!;
  const edited = await remotes.edit.mutate({ name, address: other.server.address });
  for (const call of [
    () => remotes.edit.mutate({ name, address: seen.address, seen }),
    () => remotes.setWritable.mutate({ name, writable: true, seen }),
    () => remotes.transfer.mutate({ name, direction: 'pull', items: [], seen }),
    () => remotes.remove.mutate({ name, seen }),
  ])
    await expect(call()).rejects.toThrow('edited meanwhile');
  expect(await remotes.list.query()).toEqual([edited]);
});

test.each([
  [true, 'local-changed'],
  [false, 'conflict'],
])('a new address forgets what was agreed only when told to (same server: %s)', async (sameServer, state) => {
  const { here, team, remotes, states } = await agreed();
  await put(here, 'mine');
  const address = team.server.address.replace('127.0.0.1', 'localhost');
  await expect(remotes.edit.mutate({ name, address })).rejects.toThrow('1 config of team');
  expect(await remotes.edit.mutate({ name, address, sameServer })).toMatchObject({ writable: false });
  expect(await states()).toEqual([state]);
});

test('a failed push that nobody follows is kept until it is dismissed', async () => {
  const { here, team, remotes, preview } = await agreed();
  await put(here, 'mine');
  const items = await preview();
  await put(team, 'theirs');
  await remotes.transfer.mutate({ name, direction: 'push', items });
  await expect
    .poll(() => remotes.failedPushes.query(), { timeout: 20_000 })
    .toMatchObject([{ name, failed: [{ dataId: 'a' }] }]);
  await remotes.dismissFailures.mutate({ name, keys: items });
  expect(await remotes.failedPushes.query()).toEqual([]);
});

test.each([
  [false, { done: 1, failed: [] }],
  [true, { done: 0, failed: [{ unconfirmed: true }] }],
])('a push that lands without a reply is not called failed (server stays away: %s)', async (dropsReads, outcome) => {
  const { address, faults, writes } = await fakeNacos('2.5.1');
  const { here, preview, transfer } = await syncWith({ address });
  await put(here, 'mine');
  Object.assign(faults, { dropsReplies: true, dropsReads });
  expect(await transfer('push', await preview())).toMatchObject(outcome);
  faults.dropsReads = false;
  expect([await preview(), writes.length]).toEqual([[], 1]);
});

test.each([
  ['1.4.8', false, true],
  ['2.2.3', false, true],
  ['2.3.0', true, false],
  ['2.3.1', true, true],
  ['3.0.3', true, true],
])(
  'on Nacos %s compare-and-set is %s, and an encrypted config is pushed with no false conflict',
  async (version, compareAndSet, conditional) => {
    const { address, writes } = await fakeNacos(version);
    const { here, remotes, preview, transfer } = await syncWith({ address });
    expect(await remotes.list.query()).toMatchObject([{ server: { compareAndSet } }]);
    for (const [content, state] of [
      ['one', 'local-added'],
      ['two', 'local-changed'],
    ]) {
      await here.publish('cipher-a', content!);
      const rows = await preview();
      expect(rows).toMatchObject([{ state }]);
      await transfer('push', rows);
    }
    expect([await preview(), writes[1]!.casMd5 !== undefined]).toEqual([[], conditional]);
  },
);

test(
  'the preview of a pull or push is the difference made, and the undo takes it back',
  { timeout: 120_000 },
  async () => {
    const { here, team, preview, review, transfer, undo } = await pair();
    const word = fc.constantFrom('', 'x', 'y');
    const details = fc.record(
      { type: fc.constantFrom('text', 'yaml', 'json'), description: word, appName: word },
      { requiredKeys: [] },
    );
    const edit = fc.record({
      there: fc.boolean(),
      dataId: fc.constantFrom('a', 'b'),
      content: fc.constantFrom('1', '1', '2', '3', undefined),
      details,
    });
    const round = fc.record({
      edits: fc.array(edit, { minLength: 1, maxLength: 4 }),
      direction: fc.constantFrom('pull', 'push'),
      force: fc.boolean(),
      undone: fc.boolean(),
    });
    let runs = 0;
    const property = fc.asyncProperty(fc.array(round, { minLength: 3, maxLength: 5 }), async (rounds) => {
      const namespace = `run-${runs++}`;
      await here.server.core.transaction((transaction) => here.server.core.namespaces.ensure(transaction, namespace));
      const all = (side: Server) =>
        Object.fromEntries(['a', 'b'].map((id) => [id, held(side, keyNamed(id, namespace))]));
      for (const { edits, direction, force, undone } of rounds) {
        for (const { there, dataId, content, details } of edits) {
          const [side, key] = [there ? team : here, keyNamed(dataId, namespace)];
          await (content ? put(side, content, details, key) : side.server.core.configs.remove(key, author));
        }
        const [source, target] = direction === 'pull' ? [team, here] : [here, team];
        const differences = await preview([namespace]);
        const rows = await review(
          direction,
          differences.filter((row) => force || isRoutine(row, direction)),
        );
        const before = [all(source), all(target)];
        const outcome = await transfer(direction, rows);
        const shown = Object.fromEntries(rows.map(({ dataId, wanted }) => [dataId, flat(wanted)]));
        expect([all(source), all(target), outcome.failed]).toEqual([before[0], { ...before[1], ...shown }, []]);
        if (!undone || !outcome.undo) continue;
        await undo(outcome);
        expect([all(source), all(target)]).toEqual(before);
      }
    });
    await fc.assert(property, { seed: 15, numRuns: 25 });
  },
);
