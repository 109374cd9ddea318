import { expect, test } from 'vitest';
import { folderOf, lastingPorts } from '../support/server.ts';
import { app, shop } from '../tools/setup/repositories.ts';
import { confdesk, read, tempFolder, whenReady } from './support.ts';

test('changes nothing without a yes, and fails while an app lacks a config', async () => {
  const project = await folderOf({ ...shop, ...app('stock', ['stock.yaml']) });
  const dataDir = await tempFolder();
  const setup = (...args: string[]) => confdesk(['setup', project, '--data-dir', dataDir, ...args]).ended;

  const unconfirmed = await setup();
  expect(unconfirmed).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was changed. Add --yes') });
  expect(unconfirmed.stdout).toMatch(/create +dev\/DEFAULT_GROUP\/orders.yaml +sql\/nacos.sql/);

  const { code, stdout } = await setup('--yes', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    applied: true,
    steps: ['Create the namespace dev', 'Add 2 configs'],
    apps: [
      { module: 'gateway', verdict: 'ok' },
      { module: 'orders', verdict: 'ok' },
      {
        module: 'stock',
        verdict: 'problem',
        configs: [{ state: 'missing', reason: expect.stringMatching(/^No source/) }],
      },
    ],
  });
});

test('--serve takes a new data folder from nothing to serving on the port that the apps name', async () => {
  const { port } = await lastingPorts();
  const project = await folderOf({
    ...app('orders', ['orders.yaml'], { 'server-addr': `127.0.0.1:${port}` }),
    'config/orders.yaml': 'limit: 5',
  });
  const server = await whenReady(confdesk(['setup', project, '--yes', '--serve', '--data-dir', await tempFolder()]));
  expect(server.output.stdout).toMatch(/orders +found +public\/DEFAULT_GROUP\/orders.yaml/);
  expect(await read(`127.0.0.1:${port}`, 'orders.yaml')).toBe('limit: 5');
});
