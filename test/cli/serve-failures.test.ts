import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  cliPath,
  confdesk,
  contentsOf,
  expectOneSentence,
  launch,
  occupyPort,
  publish,
  read,
  serve,
  tempFolder,
  whenReady,
} from './support.ts';

async function folderWithConfig(stoppedBy?: NodeJS.Signals) {
  const dataDir = await tempFolder();
  const server = await serve('--data-dir', dataDir);
  await publish(server.address, 'a', 'kept');
  await server.stop(stoppedBy);
  return dataDir;
}

const failedStart = (dataDir: string, ...args: string[]) =>
  confdesk(['serve', '--data-dir', dataDir, '--port', '0', ...args]).ended;

test('a second process on the same folder is turned away, and the first carries on', async () => {
  const dataDir = await folderWithConfig();
  const first = await serve('--data-dir', dataDir);
  const before = await contentsOf(dataDir);
  expectOneSentence(await failedStart(dataDir), `Another Confdesk is using ${dataDir}`);
  expect(await contentsOf(dataDir)).toEqual(before);
  expect(await read(first.address, 'a')).toBe('kept');
});

test.each(['--port', '--console-port'])('a taken %s is named', async (option) => {
  const dataDir = await folderWithConfig();
  const port = await occupyPort();
  const end = await failedStart(dataDir, '--console-port', '0', option, String(port));
  expectOneSentence(end, `Port ${port} is taken`);
  expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('kept');
});

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2)],
  ['changed in one byte', (bytes: Buffer) => bytes.fill(~bytes.at(-9)!, bytes.length - 9, bytes.length - 8)],
])('a database that was %s is named and left as it is', async (_how, damage) => {
  const dataDir = await folderWithConfig();
  const database = join(dataDir, 'confdesk.sqlite');
  await writeFile(database, damage(await readFile(database)));
  const before = await contentsOf(dataDir);
  expectOneSentence(await failedStart(dataDir), database);
  expect(await contentsOf(dataDir)).toEqual(before);
});

test('a file where the data folder should be is named and left as it is', async () => {
  const file = join(await tempFolder(), 'notes.txt');
  await writeFile(file, 'mine');
  expectOneSentence(await failedStart(file), file);
  expect(await readFile(file, 'utf8')).toBe('mine');
});

// A limit on file size fails writes part-way, as a full disk does, and needs no privileges.
describe.skipIf(process.platform === 'win32')('a full disk', () => {
  const serveWithin = (blocks: number, dataDir: string) =>
    launch('sh', [
      ...['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh'],
      ...[process.execPath, cliPath, 'serve', '--port', '0', '--data-dir', dataDir],
    ]);

  test.each(['SIGTERM', 'SIGKILL'] as const)('stops a start after %s in one sentence', async (signal) => {
    const dataDir = await folderWithConfig(signal);
    expectOneSentence(await serveWithin(0, dataDir).ended, /full/);
    expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('kept');
  });

  test('fails the write that does not fit, and no other', async () => {
    const dataDir = await folderWithConfig();
    const server = await whenReady(serveWithin(1024, dataDir));
    const refused = await publish(server.address, 'a', randomBytes(1024 * 1024).toString('hex'));
    expect([refused.ok, await refused.text()]).toEqual([false, expect.stringContaining('full')]);
    expect(await read(server.address, 'a')).toBe('kept');
    expect((await publish(server.address, 'b', 'fits')).ok).toBe(true);
    await server.stop('SIGKILL');

    const { address } = await serve('--data-dir', dataDir);
    expect([await read(address, 'a'), await read(address, 'b')]).toEqual(['kept', 'fits']);
  });
});
