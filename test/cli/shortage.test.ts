import { cp, readdir, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRunningServer } from '../../server/cli/running-server.ts';
import { eventually, folderOf } from '../support/server.ts';
import { confdesk, expectOneSentence, launch, projectRoot, publish, tempFolder, whenReady } from './support.ts';

const maxFiles = 100;

async function serveFrom(dist: string) {
  const [dataDir, home] = [await tempFolder(), await tempFolder()];
  const command = [process.execPath, join(dist, 'cli.js'), 'serve', '--port', '0', '--data-dir', dataDir];
  const options = { env: { ...process.env, HOME: home } };
  const server = await whenReady(launch('sh', ['-c', `ulimit -n ${maxFiles} && exec "$@"`, 'sh', ...command], options));
  return { ...server, dataDir, doctor: () => confdesk(['doctor', '--data-dir', dataDir]).ended };
}

/** Leaves the server three file descriptors while `work` runs. */
async function duringShortage({ address, child }: Awaited<ReturnType<typeof serveFrom>>, work: () => Promise<void>) {
  const open = async () => (await readdir(`/proc/${child.pid}/fd`)).length;
  const [host, port] = address.split(':');
  const hogs = Array.from({ length: maxFiles - 3 - (await open()) }, () => connect(Number(port), host));
  await eventually(async () => expect(await open()).toBeGreaterThan(maxFiles - 10));
  await work();
  for (const hog of hogs) hog.destroy();
  await eventually(async () => expect(await open()).toBeLessThan(maxFiles / 2));
}

test.runIf(process.platform === 'linux')('a call that lacked file descriptors says so, and works later', async () => {
  const server = await serveFrom(join(projectRoot, 'dist'));
  const { address, dataDir, doctor } = server;
  await publish(address, 'broken.yaml', 'a: [1');
  await duringShortage(server, async () => expectOneSentence(await doctor(), /is running .* too many files open/));
  expect((await doctor()).stdout).toContain('broken.yaml');

  const project = await folderOf({ 'src/main/resources/application.yml': 'greeting: hello', 'pom.xml': '<project/>' });
  const { api } = (await findRunningServer(dataDir))!;
  const explain = () => api.explain.app.query({ project });
  const exported = async () => (await fetch(`http://${address}/nacos/v1/cs/configs?exportV2=true`)).status;
  await duringShortage(server, async () => {
    await expect(explain()).rejects.toThrow('too many files open');
    expect(await exported()).toBe(500);
  });
  expect([JSON.stringify(await explain()), await exported()]).toEqual([expect.stringContaining('hello'), 200]);
});

test.skipIf(process.platform === 'win32')('a server whose program files were replaced says so', async () => {
  const copy = await tempFolder();
  const dist = join(copy, 'dist');
  await cp(join(projectRoot, 'dist'), dist, { recursive: true, filter: (path) => !path.endsWith('renderer') });
  await cp(join(projectRoot, 'package.json'), join(copy, 'package.json'));
  const { doctor } = await serveFrom(dist);
  await rm(dist, { recursive: true });
  expectOneSentence(await doctor(), /is running .* were replaced/);
});
