/** What a preview of SDK files shows is what is written, also with someone else at work. */
import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ChangeRequest } from '../../../server/tools/local-files/edit/request-schema.ts';
import { SdkFiles } from '../../../server/tools/local-files/sdk-files.ts';
import { author, keyNamed, temporaryFolder } from '../../support/server.ts';
import { java25, namingJson, serverWithFiles, stateOfFiles, switchName, writeDatedFiles } from './support.ts';

const key = keyNamed('a', 'public', 'G');
const [snapshot, failover] = [`${java25}/snapshot/G/a`, `${java25}/data/config-data/G/a`];
const [data, switchFile] = ['G@@s', switchName].map((name) => `nacos/naming/public/failover/${name}`) as [
  string,
  string,
];
const start = {
  [snapshot]: 'x',
  [failover]: 'y',
  [data]: namingJson('s', 1),
  [switchFile]: '0',
  'nacos/naming/public/G%40%40t': namingJson('t', 2),
  'nacos/naming/public/failover/notes.txt': 'stray',
};
const instance = { ip: 'h', port: 9, weight: 1, healthy: true, enabled: true, clusterName: 'c', metadata: {} };

/** Each request, with a file that it changes. */
const requestsIn = (home: string): [ChangeRequest, string][] => [
  [{ action: 'set-failover', key, content: 'mine', dataKey: 'k' }, failover],
  [{ action: 'clear-failover', key }, failover],
  [{ action: 'edit', path: join(home, failover), content: 'edited' }, failover],
  [{ action: 'toggle', path: join(home, failover) }, failover],
  [{ action: 'remove', paths: [join(home, data)] }, data],
  [{ action: 'clear-snapshots' }, snapshot],
  [{ action: 'switch', on: true, fillFrom: 'cache' }, switchFile],
  [{ action: 'switch', on: false }, switchFile],
  [{ action: 'set-instances', name: { group: 'G', service: 's' }, instances: [instance] }, data],
];
const textsIn = (home: string) =>
  Object.fromEntries(Object.entries(stateOfFiles(home)).map(([path, [text]]) => [path, text]));

test('the preview equals the difference made, and the undo takes exactly that back', async () => {
  const actions = new Set<string>();
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(8), { minLength: 2, maxLength: 5 }), async (picks) => {
      const home = realpathSync(await temporaryFolder());
      writeDatedFiles(home, start);
      const files = new SdkFiles({ home });
      const earlier = [];
      for (const pick of picks) {
        const [request] = requestsIn(home)[pick]!;
        const [before, texts] = [stateOfFiles(home), textsIn(home)];
        const preview = await files.preview(request).catch((error) => void expect(error.code).toBe('not-found'));
        expect(stateOfFiles(home)).toEqual(before);
        if (!preview?.plan) continue;
        await files.confirm(preview.plan);
        const after = stateOfFiles(home);
        const made = Object.keys({ ...before, ...after })
          .filter((path) => String(before[path]) !== String(after[path]))
          .map((path) => `${!before[path] ? 'create' : after[path] ? 'replace' : 'remove'} ${join(home, path)}`);
        expect(made.sort()).toEqual(preview.files.map(({ path, change }) => `${change} ${path}`).sort());
        earlier.unshift(texts);
        actions.add(request.action);
      }
      for (const texts of earlier) {
        await files.undo();
        expect(textsIn(home)).toEqual(texts);
      }
    }),
    { seed: 15, numRuns: 25 },
  );
  expect(actions.size).toBe(8);
});

test('no change is made, and none undone, over what someone wrote meanwhile', async () => {
  const { api, home, textAt } = await serverWithFiles();
  for (const [request, path] of requestsIn(home)) {
    writeDatedFiles(home, start);
    const { plan } = await api.files.preview.query(request);
    const changes = await api.files.changes.query();
    writeFileSync(join(home, path), 'theirs');
    const before = stateOfFiles(home);
    await expect(api.files.change.mutate({ plan: plan! })).rejects.toThrow('changed since you looked');
    expect([stateOfFiles(home), await api.files.changes.query()]).toEqual([before, changes]);

    writeDatedFiles(home, start);
    const id = await api.files.change.mutate({ plan: plan! });
    writeFileSync(join(home, path), 'later');
    const undoing = api.files.undo.mutate({ id });
    await (request.action === 'clear-snapshots' ? undoing : expect(undoing).rejects.toThrow('nothing was undone'));
    expect(textAt(path)).toBe('later');
  }
});

test('a form that previews again does not take in a change made since it opened', async () => {
  const { api, home } = await serverWithFiles(start);
  const path = join(home, failover);
  const { seen } = await api.files.text.query({ path });
  const edit = { action: 'edit', path, content: 'typed', seen } as const;
  expect((await api.files.preview.query(edit)).fileCount).toBe(1);
  writeFileSync(path, 'saved in an editor');
  await expect(api.files.preview.query(edit)).rejects.toThrow('changed since you looked');
});

test('a recovery is refused if a snapshot or a description changed, and undone unless published over', async () => {
  const { api, server, home, publish, contentOf } = await serverWithFiles({ [snapshot]: 'x' });
  const preview = async () => [...(await api.files.recoverable.query({})).rows];
  await publish('a', 'mine', 'public', 'G');
  for (const secondActor of [
    () => writeFileSync(join(home, snapshot), 'fetched'),
    () => server.core.configs.publish({ ...key, content: 'mine', details: { description: 'new' } }, author),
  ]) {
    const rows = await preview();
    await secondActor();
    await expect(api.files.recover.mutate(rows)).rejects.toThrow('changed since');
  }
  await api.configs.undo.mutate(await api.files.recover.mutate(await preview()));
  expect(contentOf('a', 'public', 'G')).toBe('mine');
  const recovered = await api.files.recover.mutate(await preview());
  expect(contentOf('a', 'public', 'G')).toBe('fetched');
  await publish('a', 'later', 'public', 'G');
  await expect(api.configs.undo.mutate(recovered)).rejects.toThrow('nothing was undone');
});

test('a recovery changes the chosen rows to their snapshots, and no other config', async () => {
  const { api, home, publish, contentOf } = await serverWithFiles();
  const names = ['a', 'b', 'c'];
  const someTexts = fc.dictionary(fc.constantFrom(...names), fc.constantFrom('x', 'y\r\n', '值'));
  const contents = () => Object.fromEntries(names.map((name) => [name, contentOf(name, 'public', 'G')]));
  await fc.assert(
    fc.asyncProperty(someTexts, someTexts, fc.subarray(names), async (onDisk, onServer, ticked) => {
      for (const [name, text] of Object.entries(onDisk))
        writeDatedFiles(home, { [`${java25}/snapshot/G/${name}`]: text });
      for (const [name, text] of Object.entries(onServer)) await publish(name, text, 'public', 'G');
      const before = contents();
      const rows = (await api.files.recoverable.query({})).rows.filter(({ dataId }) => ticked.includes(dataId));
      const wanted = { ...before };
      for (const row of rows) {
        wanted[row.dataId] = (await api.files.text.query(row)).text;
        expect(row.status === 'same').toBe(wanted[row.dataId] === before[row.dataId]);
      }
      const recovered = await api.files.recover.mutate(rows);
      expect(contents()).toEqual(wanted);
      await api.configs.undo.mutate(recovered);
      expect(contents()).toEqual(before);
    }),
    { seed: 15, numRuns: 20 },
  );
});
