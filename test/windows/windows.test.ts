import { readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createConsoleClient } from '../../server/console/client.ts';
import { expectServesConfigs, publish, read, tempFolder } from '../cli/support.ts';
import { writeFiles } from '../support/files.ts';
import { canRunWindowsNode, onWindows, useWindowsNode } from './wine.ts';

async function consoleOf(dataDir: string) {
  const { consoleUrl, consoleToken } = JSON.parse(await readFile(join(dataDir, 'server.json'), 'utf8'));
  return createConsoleClient(consoleUrl, consoleToken);
}

describe.runIf(canRunWindowsNode || process.env.CI)('on Windows Node, given wine and micromamba', () => {
  const { node, confdesk, serve } = useWindowsNode();

  test('the platform is Windows', async () => {
    expect(await (await node('-p', 'process.platform')).ended).toEqual({ code: 0, output: 'win32\n' });
  });

  test('a killed server loses no write, and Ctrl+C stops it cleanly with a backup', async () => {
    const dataDir = join(await tempFolder(), '我的 data');
    const first = await serve(dataDir);
    await expectServesConfigs(first.address);
    await first.stop('SIGKILL');
    await expect(read(first.address, 'app.yaml')).rejects.toThrow();

    const second = await serve(dataDir);
    expect(await read(second.address, 'app.yaml')).toBe('greeting: 你好');
    expect(await second.stop('SIGINT')).toMatchObject({ code: 0 });
    expect(await readdir(join(dataDir, 'backups'))).not.toEqual([]);
  });

  test('names that Windows forbids in a file survive an export to a folder or a zip, and its import', async () => {
    const folder = await tempFolder();
    const [source, target] = await Promise.all([serve(join(folder, 'a')), serve(join(folder, 'b'))]);
    const names = ['con.yaml', 'svc:1.yaml', 'App.yaml', 'app.yaml', 'dot.'];
    for (const out of ['folder', 'all.zip']) {
      for (const name of names) await publish(source.address, name, `# ${name}\r\nin: ${out}`);
      const path = onWindows(join(folder, out));
      await confdesk('export', path, '--server', source.address);
      await confdesk('import', path, '--server', target.address, '--on-conflict', 'overwrite', '--yes');
      for (const name of names) expect(await read(target.address, name)).toBe(`# ${name}\r\nin: ${out}`);
    }
  });

  test('a failover file is written where Java reads it, listed, and undone', async () => {
    const folder = await tempFolder();
    const sdkFolder = 'home/nacos/config/fixed-127.0.0.1_8848_nacos';
    await writeFiles(folder, { [`${sdkFolder}/snapshot/DEFAULT_GROUP/app.yaml`]: 'a: 1', 'mine.yaml': 'a: 2' });
    const places = ['--root', onWindows(join(folder, 'home')), '--data-dir', onWindows(join(folder, 'data'))];
    const file = ['--file', onWindows(join(folder, 'mine.yaml'))];
    await confdesk('failover', 'set', 'app.yaml', '--sdk', 'java@1.4.8', ...file, ...places);
    const failover = join(folder, sdkFolder, 'data/config-data/DEFAULT_GROUP/app.yaml');
    expect(await readFile(failover, 'utf8')).toBe('a: 2');
    expect(await confdesk('files', '--json', ...places)).toContain(JSON.stringify(onWindows(failover)));
    await confdesk('failover', 'undo', ...places);
    await expect(readFile(failover)).rejects.toThrow('ENOENT');
  });

  test('a linked folder publishes its files, and a save in a subfolder', async () => {
    const folder = await tempFolder();
    await writeFiles(folder, { 'linked/DEFAULT_GROUP/app.yaml': 'a: 1' });
    const { address } = await serve(join(folder, 'data'));
    const api = await consoleOf(join(folder, 'data'));
    await api.links.add.mutate({ path: onWindows(join(folder, 'linked')), namespace: 'public' });
    await expect.poll(() => read(address, 'app.yaml')).toBe('a: 1');
    await writeFile(join(folder, 'saved'), 'a: 2');
    await rename(join(folder, 'saved'), join(folder, 'linked/DEFAULT_GROUP/app.yaml'));
    await expect.poll(() => read(address, 'app.yaml')).toBe('a: 2');
  });

  test('a stop waits for a program that holds the database open', async () => {
    const dataDir = await tempFolder();
    const server = await serve(dataDir);
    await expectServesConfigs(server.address);
    // It shows that a rename over the file fails, and lets go a moment after the server has written its replacement.
    const holder = await node(
      '-e',
      `const fs = require('fs'), [, database] = process.argv, folder = path.dirname(database);
      fs.openSync(database);
      fs.writeFileSync(folder + '/probe', '');
      try { fs.renameSync(folder + '/probe', database); } catch (error) { console.log('held', error.code); }
      setInterval(() => {
        if (fs.readdirSync(folder).some((name) => name.startsWith('confdesk.sqlite.'))) setTimeout(process.exit, 200);
      }, 20);`,
      onWindows(join(dataDir, 'confdesk.sqlite')),
    );
    await holder.printed(/held EPERM/);
    expect(await server.stop('SIGINT')).toMatchObject({ code: 0 });
    expect(await readFile(join(dataDir, 'confdesk.sqlite'), 'utf8')).toContain('greeting: 你好');
  });
});
