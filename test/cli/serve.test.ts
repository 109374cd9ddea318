import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  confdesk,
  expectServesConfigs,
  expectServesConsole,
  publish,
  read,
  serve,
  tempFolder,
  whenReady,
} from './support.ts';

// Windows has no signals to send: Node ends the process outright.
test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  '%s stops it cleanly, and the next start has the data',
  async (signal) => {
    const dataDir = join(await tempFolder(), '配置 & more');
    const first = await serve('--data-dir', dataDir);
    await publish(first.address, 'a', 'kept');
    expect(await first.stop(signal)).toMatchObject({ code: 0, stderr: '' });
    expect(await readdir(join(dataDir, 'backups'))).toHaveLength(1);

    expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('kept');
  },
);

test('a killed server neither loses a write nor blocks the next start', async () => {
  const dataDir = await tempFolder();
  const first = await serve('--data-dir', dataDir);
  await publish(first.address, 'a', 'kept');
  await first.stop('SIGKILL');
  expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('kept');
});

test('--in-memory serves configs and the console, and writes nothing', async () => {
  const home = await tempFolder();
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, LOCALAPPDATA: home };
  const server = await whenReady(confdesk(['serve', '--in-memory', '--port', '0'], { cwd: home, env }));
  await expectServesConfigs(server.address);
  await expectServesConsole(server.consoleLink);
  await server.stop();
  expect(await readdir(home)).toEqual([]);
});

test('--json prints one line that a script can read the ports from', async () => {
  const [line] = await confdesk(['serve', '--in-memory', '--port', '0', '--json']).printed(/^.*\n/);
  const ready = JSON.parse(line);
  expect(ready).toMatchObject({ status: 'ready', grpcPort: ready.port + 1000, dataDir: null });
  expect(new URL(ready.consoleLink).port).toBe(String(ready.consolePort));
  await expectServesConfigs(ready.address);
});
