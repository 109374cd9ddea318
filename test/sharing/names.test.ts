/** The host names and context paths by which apps may address the server. */
import { rm, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HostsFile } from '../../server/core/access/hosts-file.ts';
import { eventually, temporaryFolder, testServer } from '../support/server.ts';

const statusOf = ({ port }: { port: number }, path: string, host = '127.0.0.1') =>
  new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port, path, headers: { host }, agent: false };
    get(options, (reply) => resolve(reply.resume().statusCode)).on('error', reject);
  });

test('a hosts file allows just the names that it maps to loopback, as it changes', async () => {
  const path = join(await temporaryFolder(), 'hosts');
  const lines = [
    '\uFEFF127.0.0.1\tPig-Register  second. # remark',
    '  ::1 six',
    '127.0.1.1 laptop',
    '# 127.0.0.1 off',
    '10.0.0.5 team',
    '0.0.0.0 blocked',
    '127.0.0.1.example odd',
  ];
  await writeFile(path, lines.join('\r\n'));
  const file = new HostsFile(path);
  const names = ['pig-register', 'second', 'six', 'laptop', 'remark', 'off', 'team', 'blocked', 'odd', 'late', ''];
  const allowed = () => names.filter((name) => file.mapsToLoopback(name));
  expect(allowed()).toEqual(['pig-register', 'second', 'six', 'laptop']);

  await writeFile(path, '127.0.0.1 late\n');
  expect(file.mapsToLoopback('late')).toBe(true);
  expect(allowed()).toEqual(['late']);
  await rm(path);
  await eventually(() => expect(file.mapsToLoopback('late')).toBe(false));
});

test('options last for one run, and settings apply at once and are kept', async () => {
  const dataDir = await temporaryFolder();
  const first = await testServer({ dataDir, allowHosts: ['Run.Test'], contextPaths: ['run/'] });
  const answers = (server: { port: number }) =>
    Promise.all([
      ...['/nacos', '/run', '/a/b', '', '/a', '/running'].map((prefix) => statusOf(server, `${prefix}/v1/cs/health`)),
      ...['run.test:8848', 'saved.test'].map((host) => statusOf(server, '/nacos/v1/cs/health', host)),
    ]);
  expect(await answers(first)).toEqual([200, 200, 404, 404, 404, 404, 200, 403]);

  const { access } = first.core;
  await Promise.all([access.contextPaths.add('/a/b'), access.contextPaths.add('/'), access.allowHost('saved.test')]);
  expect(await answers(first)).toEqual([200, 200, 200, 200, 404, 404, 200, 200]);
  await first.close();

  const second = await testServer({ dataDir });
  expect(await answers(second)).toEqual([200, 404, 200, 200, 404, 404, 403, 200]);
  await second.core.access.contextPaths.remove('');
  expect(second.core.access.contextPaths.saved()).toEqual(['/a/b']);
  expect(await statusOf(second, '/v1/cs/health')).toBe(404);
});

test.each([
  { contextPaths: ['http://nacos/x'] },
  { contextPaths: ['/a/../b'] },
  { contextPaths: ['/a?b'] },
  { allowHosts: ['*'] },
  { allowHosts: ['http://nacos'] },
])('%j is refused', async (options) => {
  await expect(testServer(options)).rejects.toMatchObject({ code: 'invalid' });
});
