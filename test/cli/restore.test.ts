import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test as anywhere } from 'vitest';
import {
  canStopCleanly,
  confdesk,
  contentsOf,
  expectOneSentence,
  publish,
  read,
  serve,
  tempFolder,
} from './support.ts';

// The backups are those that a clean stop leaves.
const test = anywhere.runIf(canStopCleanly);

const restore = (dataDir: string, ...args: string[]) => confdesk(['restore', '--data-dir', dataDir, ...args]).ended;

async function publishAndStop(dataDir: string, content: string, signal?: NodeJS.Signals) {
  const server = await serve('--data-dir', dataDir);
  await publish(server.address, 'a', content);
  await server.stop(signal);
}

test('gets past a damaged database with the journaled changes, and keeps the damaged file', async () => {
  const dataDir = await tempFolder();
  await publishAndStop(dataDir, 'backed up');
  await publishAndStop(dataDir, 'journaled', 'SIGKILL');
  await writeFile(join(dataDir, 'confdesk.sqlite'), 'damaged');

  const { code, stdout } = await restore(dataDir);
  const [, setAside] = /and 1 later change\. The replaced files are in (.+)\.\n$/.exec(stdout)!;
  expect([code, await readFile(join(setAside!, 'confdesk.sqlite'), 'utf8')]).toEqual([0, 'damaged']);
  expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('journaled');
});

test('goes back to a listed backup', async () => {
  const dataDir = await tempFolder();
  await publishAndStop(dataDir, 'older');
  await publishAndStop(dataDir, 'newer');
  const [, older] = JSON.parse((await restore(dataDir, '--list', '--json')).stdout);
  await restore(dataDir, older.name);
  expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('older');
});

test('takes a running server back, and says how to undo that', async () => {
  const dataDir = await tempFolder();
  await publishAndStop(dataDir, 'older');
  const { address } = await serve('--data-dir', dataDir);
  await publish(address, 'a', 'newer');
  const { stdout } = await restore(dataDir, (await restore(dataDir, '--list')).stdout.trim());
  expect([stdout, await read(address, 'a')]).toEqual([expect.stringContaining('1 changed'), 'older']);
  await publish(address, 'b', 'since');
  await restore(dataDir, '--undo', /--undo (\S+)/.exec(stdout)![1]!);
  expect([await read(address, 'a'), await read(address, 'b')]).toEqual(['newer', 'since']);
  const again = await restore(dataDir, /restore (\S+)\.\n$/.exec(stdout)![1]!, '--json');
  expect(JSON.parse(again.stdout)).toMatchObject({
    created: 0,
    changed: 0,
    deleted: 1,
    unchanged: 1,
    undoWith: expect.stringMatching(/\.sqlite$/),
    configs: [{ dataId: 'b', outcome: 'deleted' }],
  });
});

test('changes nothing without such a backup, or under a running server without a name', async () => {
  const dataDir = await tempFolder();
  expectOneSentence(await restore(dataDir), /no backup/);
  await publishAndStop(dataDir, 'kept');
  await serve('--data-dir', dataDir);
  const before = await contentsOf(dataDir);
  expectOneSentence(await restore(dataDir, 'absent.sqlite'), 'absent.sqlite');
  expectOneSentence(await restore(dataDir), 'name the backup');
  expect(await contentsOf(dataDir)).toEqual(before);
});
