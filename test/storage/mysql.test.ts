import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startServer, type Server } from '../../server/index.ts';
import { move } from '../../server/move.ts';
import { hasMariaDb, startMariaDb, type MariaDb } from '../support/mariadb.ts';
import { nacos14, nacos25 } from '../support/nacos-tables.ts';
import { newDatabase, startLink, startNode } from '../support/nodes.ts';
import { temporaryFolder } from '../support/server.ts';
import { author, beta, historyOn, key, picked, put, textOn } from './one-config.ts';

let db: MariaDb;
beforeAll(async () => {
  if (hasMariaDb) db = await startMariaDb();
});
afterAll(() => db?.stop());

const twins = `INSERT INTO config_info (data_id, group_id, tenant_id, content, md5, src_user)
  VALUES ('app.yaml', 'G', 'public', 'a', MD5('a'), ''), ('app.yaml', 'G', '', 'a', MD5('a'), 'nacos_namespace_migrate')`;

describe.skipIf(!hasMariaDb)('nodes on one database', () => {
  it('let one of 100 writers who hold one MD5 win', async () => {
    const { url } = await newDatabase(db);
    const nodes = await Promise.all([startNode(url()), startNode(url())]);
    const expectedMd5 = (await put(nodes[0], 'start')).formal!.md5;
    const tries = await Promise.allSettled(
      Array.from({ length: 100 }, (_, at) => put(nodes[at % 2]!, `w${at}`, { expectedMd5 })),
    );
    expect(tries.filter((each) => each.status === 'rejected' && each.reason.code === 'conflict')).toHaveLength(99);
    const winner = `w${tries.findIndex(({ status }) => status === 'fulfilled')}`;
    await expect.poll(() => nodes.map((node) => textOn(node))).toEqual([winner, winner]);
    expect(nodes[0].core.configs.get(key)!.version).toBe(nodes[1].core.configs.get(key)!.version);
  });

  it('serve changes made by hand, and keep the text that they replace', async () => {
    const { url, sql } = await newDatabase(db, nacos25);
    const node = await startNode(url());
    const heard: string[] = [];
    await put(node, 'ours');
    node.core.configs.onChange(({ revision }) => heard.push(revision.action));
    await sql(`UPDATE config_info SET content = 'by hand'`);
    await expect.poll(() => textOn(node)).toBe('by hand');
    await sql(`INSERT INTO config_info (id, data_id, group_id, tenant_id, content) VALUES (-5, 'app.yaml', 'G', 'qa', 'low id');
      DELETE FROM config_info WHERE tenant_id = ''`);
    await expect.poll(() => [textOn(node), textOn(node, { namespace: 'qa' })]).toEqual([undefined, 'low id']);
    expect(heard.sort()).toEqual(['create', 'delete', 'update']);
    expect(node.core.namespaces.get('qa')).toBeDefined();
    await expect
      .poll(() => historyOn(node))
      .toEqual(['delete formal by hand', 'update formal by hand', 'create formal ours']);
  });

  it('judge compare-and-set by the row, not by the copy', async () => {
    const { url, sql } = await newDatabase(db);
    const node = await startServer({ mysql: url() }, { scanMs: 1e9 });
    onTestFinished(() => node.close());
    const expectedMd5 = (await put(node, 'ours')).formal!.md5;
    await sql(`UPDATE config_info SET content = 'by hand'`);
    await expect(put(node, 'late', { expectedMd5 })).rejects.toMatchObject({ code: 'conflict' });
    expect(textOn(node)).toBe('by hand');
  });

  it.each([
    ['our own tables', ''],
    ["Nacos 1.4's tables", nacos14],
    ["Nacos 3's twins", `${nacos25}; ${twins}`],
  ])('do not read again what they wrote last, in %s', async (_, script) => {
    const { url, sql } = await newDatabase(db, script);
    const link = await startLink(db.port);
    const node = await startNode(url(link.port));
    await put(node, 'first');
    link.sent = '';
    await put(node, "端口: '80'", { details: { description: '说明', tags: 'b,a', appName: 'shop' } });
    await expect.poll(() => link.sent!.split('COUNT(*)').length, 'scans').toBeGreaterThan(4);
    await Promise.all([put(node, 'third'), put(node, 'fourth', { details: { tags: 'c' } })]);
    expect(link.sent).not.toContain('SELECT id, content');
    expect(await sql('SELECT DISTINCT content, tag_name FROM config_info, config_tags_relation')).toEqual([
      ['fourth', 'c'],
    ]);
    const texts = (await historyOn(await startNode(url()))).map((step) => step.replace(/^\w+ formal /, ''));
    expect(texts.slice(0, 4)).toEqual(['fourth', 'third', "端口: '80'", 'first']);
  });

  it.each([
    ['text', `UPDATE config_info SET content = 'by hand'`, `SELECT 1 FROM his_config_info WHERE content = 'by hand'`],
    ['description', `UPDATE config_info SET c_desc = 'kept'`, `SELECT 1 FROM config_info WHERE c_desc = 'kept'`],
    ['deletion', 'DELETE FROM config_info', `SELECT 1 FROM his_config_info WHERE op_type = 'I' AND content = 'next'`],
    [
      'tag',
      `INSERT INTO config_tags_relation (id, tag_name, data_id, group_id) SELECT id, 't', data_id, group_id FROM config_info`,
      `SELECT 1 FROM confdesk_configs WHERE json LIKE '%"tags":"t"%'`,
    ],
    [
      'twin',
      `INSERT INTO config_info (data_id, group_id, tenant_id, content) VALUES ('app.yaml', 'G', 'public', 'ours')`,
      `SELECT 1 FROM config_info WHERE tenant_id = 'public' AND content = 'next'`,
    ],
    [
      'gray release',
      `INSERT INTO config_info_gray (data_id, group_id, content, gray_name, gray_rule)
        VALUES ('app.yaml', 'G', 'for some', 'beta', '{"type":"beta","version":"1.0.0","expr":"10.0.0.1","priority":1}')`,
      `SELECT 1 FROM confdesk_configs WHERE json LIKE '%10.0.0.1%'`,
    ],
  ])("notice someone else's %s between two of their writes", async (_, change, outcome) => {
    const { url, sql } = await newDatabase(db);
    const node = await startServer({ mysql: url() }, { scanMs: 1e9 });
    onTestFinished(() => node.close());
    await put(node, 'ours');
    await sql(change);
    await put(node, 'next');
    expect(await sql(outcome)).toEqual([['1']]);
  });

  it("change both of Nacos 3's twins", async () => {
    const { url, sql } = await newDatabase(db, `${nacos25}; ${twins}`);
    const node = await startNode(url());
    const rows = () => sql('SELECT CONCAT(data_id, ":", tenant_id, ":", content) FROM config_info ORDER BY 1');
    await put(node, 'b');
    await put(node, 'c', { dataId: 'new' });
    expect((await rows()).flat()).toEqual(['app.yaml::b', 'app.yaml:public:b', 'new::c', 'new:public:c']);
    await node.core.configs.remove(key, author);
    expect((await rows()).flat()).toEqual(['new::c', 'new:public:c']);
  });

  it('refuse what the schema cannot hold, and save the writes beside it', async () => {
    const node = await startNode((await newDatabase(db, nacos25)).url());
    await put(node, 'kept', { gray: beta });
    const tries = await Promise.allSettled([
      put(node, '😀'),
      put(node, 'x', { dataId: '😀' }),
      put(node, 'x', { dataId: 'n'.repeat(256) }),
      put(node, 'x', { dataId: 'APP.yaml', gray: beta }),
      put(node, 'fine'),
      put(node, 'x', { dataId: 'app.yaml ' }),
    ]);
    const codes = tries.map((each) =>
      each.status === 'rejected' ? each.reason.reason.code.split('.').at(-1) : 'saved',
    );
    expect(codes).toEqual(['three-bytes', 'three-bytes', 'too-long', 'same-name', 'saved', 'same-name']);
  });

  it("use Nacos 1.4's tables, and merge only the aggregates that never were a config", async () => {
    const { url, sql } = await newDatabase(
      db,
      `${nacos14};
      INSERT INTO config_info (data_id, group_id, content) VALUES ('app.yaml', 'G', 'live');
      INSERT INTO config_info_aggr VALUES ('app.yaml', 'G', '', '1', 'old', NULL), ('parts', 'G', '', 'b', 'B', NULL), ('parts', 'G', '', 'a', 'A', NULL)`,
    );
    const log: string[] = [];
    const node = await startNode(url(), { log: (line) => log.push(line) });
    expect(log.join()).toContain('only after a restart');
    expect([textOn(node), textOn(node, { dataId: 'parts' })]).toEqual(['live', 'A\r\nB']);
    await put(node, 'for some', { gray: beta });
    expect(await sql('SELECT beta_ips, content FROM config_info_beta')).toEqual([['10.0.0.1,10.0.0.2', 'for some']]);
    await expect(put(node, 'x', { encryptedDataKey: 'k' })).rejects.toThrow('lacks the column');
    await node.core.configs.remove({ ...key, dataId: 'parts' }, author);
    expect(textOn(await startNode(url()), { dataId: 'parts' })).toBeUndefined();
  });

  it('check a commit whose reply was lost', async () => {
    const { url, sql } = await newDatabase(db);
    const link = await startLink(db.port);
    const node = await startNode(url(link.port));
    link.loseCommit = { of: 'arrives', when: 'after' };
    await put(node, 'arrives');
    expect(link.loseCommit).toBeUndefined();
    link.loseCommit = { of: 'vanishes', when: 'before' };
    await expect(put(node, 'vanishes')).rejects.toMatchObject({ code: 'unreachable' });
    expect([textOn(node), await sql('SELECT content FROM config_info')]).toEqual(['arrives', [['arrives']]]);
  });

  it('start from their last copy, refuse writes, and catch up by themselves', async () => {
    const { url } = await newDatabase(db);
    const [link, dataDir, other] = [await startLink(db.port), await temporaryFolder(), await startNode(url())];
    await put(other, 'one');
    await (await startNode(url(link.port), { dataDir })).close();
    link.cut();
    await put(other, 'two');
    await expect(startNode(url(link.port))).rejects.toThrow('cannot be used');
    const node = await startNode(url(link.port), { dataDir });
    expect(textOn(node)).toBe('one');
    await expect(put(node, 'three')).rejects.toMatchObject({ code: 'unreachable' });
    await node.core.access.allowHost('still.local');
    link.isCut = false;
    await expect.poll(() => [textOn(node), node.core.storageStatus().readOnlyReason]).toEqual(['two', undefined]);
    await put(node, 'three');
    for (const name of (await readdir(dataDir)).filter((each) => each.startsWith('mysql'))) {
      expect((await stat(join(dataDir, name))).mode & 0o077).toBe(0);
    }
  });

  it('share the registry, and drop the instances of a node only when its lease ends', async () => {
    const { url } = await newDatabase(db);
    const [linkA, linkB] = [await startLink(db.port), await startLink(db.port)];
    const [a, b] = [await startNode(url(linkA.port)), await startNode(url(linkB.port))];
    const service = { namespace: 'public', group: 'G', name: 'orders' };
    const caller = { address: '127.0.0.1' };
    const at = (port: number) => ({
      ip: '10.0.0.1',
      port,
      cluster: 'DEFAULT',
      weight: 1,
      healthy: true,
      enabled: true,
      ephemeral: true,
      metadata: {},
    });
    const ports = ({ core }: Server) =>
      core.registry.services
        .view(service, caller)
        .instances.map(({ port }) => port)
        .sort();
    a.core.registry.openSession(caller).publish(service, [at(1)]);
    await a.core.registry.register(service, at(2), caller);
    await expect.poll(() => ports(b)).toEqual([1, 2]);
    expect(b.core.registry.heartbeats.beat(service, at(2))).toBeDefined();
    await expect.poll(() => a.core.registry.heartbeats.totals.beats).toBe(1);
    await b.core.registry.deregister(service, at(2));
    await expect.poll(() => ports(a)).toEqual([1]);

    for (const link of [linkA, linkB]) link.cut();
    await expect.poll(() => b.core.registry.nodes!.list().map(({ state }) => state)).toEqual(['unknown', 'up']);
    await new Promise((resolve) => setTimeout(resolve, 2000));
    expect(ports(b)).toEqual([1]);
    linkB.isCut = false;
    await expect.poll(() => ports(b)).toEqual([]);
    linkA.isCut = false;
    await expect.poll(() => ports(b)).toEqual([1]);
    expect(await (await fetch(`http://${b.address}/nacos/actuator/prometheus`)).text()).toContain(
      'nacos_monitor{module="naming",name="ipCount"} 1',
    );
  });

  it('are moved to and from, with history, unless the target has changed since the preview', async () => {
    const [{ url, sql }, first, second] = [await newDatabase(db), await temporaryFolder(), await temporaryFolder()];
    const source = await startServer({ dataDir: first });
    await put(source, 'one');
    await put(source, 'two');
    await put(source, 'for one', { gray: picked });
    const history = await historyOn(source);
    await source.close();
    const request = {
      dataDir: first,
      url: url(),
      direction: 'to-mysql',
      withHistory: true,
      log: () => undefined,
    } as const;
    const meddle = async () =>
      !!(await sql(`INSERT INTO config_info (data_id, group_id, content) VALUES ('app.yaml', 'G', 'theirs')`));
    await expect(move(request, meddle)).rejects.toMatchObject({ code: 'conflict' });
    await sql('DELETE FROM config_info; DELETE FROM confdesk_configs');
    expect(await move(request, async () => true)).toMatchObject({ moved: true, rows: [{ action: 'create' }] });
    expect((await move(request, async () => true)).rows).toEqual([]);
    await move({ ...request, dataDir: second, direction: 'from-mysql' }, async () => true);
    const back = await startServer({ dataDir: second });
    onTestFinished(() => back.close());
    expect(await historyOn(back)).toEqual(history);
  });

  it('use TLS where it is offered, and insist on it or its certificate where the URL does', async () => {
    const tls = join(import.meta.dirname, '../fixtures/tls');
    const secure = await startMariaDb('--ssl', `--ssl-cert=${tls}/server.pem`, `--ssl-key=${tls}/server.key`);
    onTestFinished(() => secure.stop());
    const url = (await newDatabase(secure)).url();
    await secure.query('CREATE USER ann@localhost REQUIRE SSL; GRANT ALL ON *.* TO ann@localhost');
    const asAnn = url.replace('root', 'ann');
    for (const options of ['', '?ssl-mode=REQUIRED', `?ssl-ca=${encodeURIComponent(join(tls, 'ca.pem'))}`]) {
      const node = await startNode(asAnn + options);
      await put(node, `with ${options}`);
      await node.close();
    }
    await expect(startNode(`${asAnn}?ssl-mode=DISABLED`)).rejects.toThrow('refused the user');
    await expect(startNode(`${asAnn}?ssl-mode=VERIFY_IDENTITY`)).rejects.toThrow('TLS could not be set up');
    await expect(startNode(`${(await newDatabase(db)).url()}?ssl-mode=REQUIRED`)).rejects.toThrow('TLS could not');
  });

  it('never tell the password', async () => {
    for (const url of [
      `mysql://root:s3cret@127.0.0.1:${db.port}/x`,
      'mysql://root:s3/cret@127.0.0.1/x',
      'mysql://root:s3cret@127.0.0.1/x?useSSL=true',
    ]) {
      const { message, facts } = await startNode(url).catch((error) => error);
      expect(message).toMatch(/refused the user|Give the database|takes only/);
      expect(JSON.stringify([message, facts])).not.toContain('cret');
    }
  });
});
