import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { removeWithDraft } from '../../server/core/configs/copy.ts';
import { startServer, type Server } from '../../server/index.ts';
import { hasMariaDb, startMariaDb, type MariaDb } from '../support/mariadb.ts';
import { newDatabase } from '../support/nodes.ts';
import { temporaryFolder } from '../support/server.ts';
import { author, beta, historyOn, key, picked, put, textOn } from './one-config.ts';

let db: MariaDb;
beforeAll(async () => {
  if (hasMariaDb) db = await startMariaDb();
});
afterAll(() => db?.stop());

describe.each(['embedded', ...(hasMariaDb ? ['mysql'] : [])])('the storage contract: %s', (kind) => {
  async function opener() {
    const options = kind === 'mysql' ? { mysql: (await newDatabase(db)).url() } : { dataDir: await temporaryFolder() };
    let last: Server | undefined;
    onTestFinished(() => last?.close());
    return async () => (await last?.close(), (last = await startServer(options)));
  }

  it('keeps releases, details, drafts, namespaces and history over a restart', async () => {
    const open = await opener();
    let server = await open();
    const details = { type: 'yaml', description: "it's 😀", tags: 'a,b' };
    await Promise.all([put(server, 'one', { details }), put(server, "t\\'wo\0")]);
    await put(server, 'for some', { gray: beta });
    await put(server, 'for one', { gray: picked });
    await server.core.drafts.save(key, { content: 'typing', baseMd5: '' });
    await server.core.namespaces.create({ id: 'dev', name: '开发', description: '' });
    const { version, grays } = server.core.configs.get(key)!;
    server = await open();
    expect(server.core.configs.get(key)).toMatchObject({ version, grays, details, author });
    expect([textOn(server), server.core.drafts.get(key)?.text()]).toEqual(["t\\'wo\0", 'typing']);
    expect(server.core.namespaces.get('dev')?.name).toBe('开发');
    expect(await historyOn(server)).toEqual([
      'create picked for one',
      'create beta for some',
      "update formal t\\'wo\0",
      'create formal one',
    ]);
  });

  it('restores, deletes, undoes and erases', async () => {
    const server = await (await opener())();
    const { configs, edits, plans } = server.core;
    await put(server, 'one');
    await put(server, 'two');
    await historyOn(server);
    const { version } = await configs.restore(key, configs.history(key)[1]!.id, author);
    const { undo } = await edits.edit([key], (editor) => ({ removed: editor.remove(key) }));
    expect(await historyOn(server)).toEqual([
      'delete formal one',
      'update formal one',
      'update formal two',
      'create formal one',
    ]);
    expect(configs.history(key)[1]).toMatchObject({ restoredFrom: 1, author });
    await plans.undo(undo);
    expect(configs.get(key)!.version).toBeGreaterThan(version);
    await edits.eraseHistory([key]);
    expect(await historyOn(server)).toEqual(['create formal one']);
  });

  it("keeps a deleted config's draft over a restart", async () => {
    const open = await opener();
    const { core } = await open();
    await core.configs.publish({ ...key, content: 'one' }, author);
    await core.drafts.save(key, { content: 'typing', baseMd5: '' });
    await core.configs.edit(author, (editor) => removeWithDraft(editor, key));
    const { configs, drafts } = (await open()).core;
    await configs.loadHistory([key]);
    await configs.editInSlices(author, (editor) => configs.undeleteWithin(editor, [key]));
    expect([configs.text(configs.get(key)!.formal!), drafts.get(key)?.text()]).toEqual(['one', 'typing']);
  });

  it('saves a write whole or not at all, and announces it before it resolves', async () => {
    const server = await (await opener())();
    const heard: string[] = [];
    server.core.configs.onChange(({ config }) => heard.push(config.dataId));
    const failing = server.core.configs.edit(author, (editor) => {
      editor.publish({ ...key, dataId: 'half', content: 'x' });
      editor.publish({ ...key, content: 'x', expectedMd5: 'stale' });
    });
    const [failed] = await Promise.allSettled([failing, put(server, 'one')]);
    expect(failed).toMatchObject({ reason: { code: 'conflict' } });
    expect([heard, textOn(server, { dataId: 'half' })]).toEqual([[key.dataId], undefined]);
  });
});
