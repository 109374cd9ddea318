/**
 * Each folder in fixtures/ was written by the release that it is named for, and is never written again. Beside it
 * is what that release found in it. `CONFDESK_WRITE_FIXTURE=1` adds the pair for the version in package.json.
 */
import { readdirSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { restoreDataFolder } from '../../server/storage/embedded/recovery.ts';
import { consoleServer } from '../console/test-server.ts';
import { author, keyNamed, temporaryFolder } from '../support/server.ts';
import { describeData, writeSample } from './release-sample.ts';

const fixtures = join(import.meta.dirname, 'fixtures');
const releases = readdirSync(fixtures).filter((name) => !name.endsWith('.json'));

/** Opened on the day that it was written, since history ages out. */
async function copyOf(release: string) {
  vi.setSystemTime(Math.max(...Object.values<number>((await recorded(release)).versions)));
  onTestFinished(() => void vi.useRealTimers());
  const dataDir = await temporaryFolder();
  await cp(join(fixtures, release), dataDir, { recursive: true });
  return dataDir;
}

async function dataIn(dataDir: string) {
  const opened = await consoleServer({ dataDir });
  return describeData(opened).finally(opened.server.close);
}

const recorded = async (release: string) => JSON.parse(await readFile(join(fixtures, `${release}.json`), 'utf8'));

if (process.env.CONFDESK_WRITE_FIXTURE) {
  test('writes the folder of this release', async () => {
    const folder = join(fixtures, manifest.version);
    await mkdir(folder);
    const opened = await consoleServer({ dataDir: await temporaryFolder() });
    await writeSample(opened);
    // While it runs, so that the journal is still to be replayed.
    const filter = (path: string) => !/lock-\w+$|server\.json$/.test(path);
    await cp(opened.server.core.storageStatus().dataDir!, folder, { recursive: true, filter });
    await writeFile(`${folder}.json`, JSON.stringify(await describeData(opened)));
  });
}

test('this release has its folder', () => {
  expect(releases).toContain(manifest.version);
});

test.each(releases)('the folder of %s opens whole, and again after a change and a clean stop', async (release) => {
  const dataDir = await copyOf(release);
  const journal = (await readdir(dataDir)).find((name) => name.endsWith('.journal'))!;
  expect((await stat(join(dataDir, journal))).size).toBeGreaterThan(0);
  expect(await dataIn(dataDir)).toMatchObject(await recorded(release));

  const { server, publish } = await consoleServer({ dataDir });
  await publish('later', 'x');
  await server.core.configs.remove(keyNamed('later'), author);
  await server.close();
  expect(await dataIn(dataDir)).toMatchObject(await recorded(release));
});

test.each(releases)('the backup and journal of %s make up for its database', async (release) => {
  const dataDir = await copyOf(release);
  await writeFile(join(dataDir, 'confdesk.sqlite'), 'damaged');
  await restoreDataFolder(dataDir);
  // A restore raises every version.
  const { versions, ...rest } = await recorded(release);
  expect(await dataIn(dataDir)).toMatchObject(rest);
});
