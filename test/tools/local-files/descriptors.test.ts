import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FolderReader } from '../../../server/tools/links/folder-reader.ts';
import { Links } from '../../../server/tools/links/index.ts';
import { launch, projectRoot } from '../../cli/support.ts';
import { folderOf, keyNamed } from '../../support/server.ts';
import { java25, serverWithFiles } from './support.ts';

// Windows has no `ulimit`.
test.skipIf(process.platform === 'win32')(
  'a lack of file descriptors is named as such, and passes',
  async () => {
    const folders = [await folderOf({ [`${java25}/snapshot/G/a`]: 'x' }), await folderOf({ 'G/a': 'x' })];
    const script = [process.execPath, '--import', 'tsx', join(import.meta.dirname, 'short-of-descriptors.ts')];
    const args = ['-c', 'ulimit -n 512 && exec "$@"', 'sh', ...script, ...folders];
    const { stdout, stderr } = await launch('sh', args, { cwd: projectRoot }).ended;
    const tooMany = expect.stringContaining('too many files open');
    expect(stdout, stderr).not.toBe('');
    expect(JSON.parse(stdout)).toEqual({
      during: { scans: [tooMany, tooMany], problem: expect.objectContaining({ missing: false }), files: ['synced'] },
      after: { scans: ['read', 'read'], files: ['synced', 'synced'] },
    });
  },
  60_000,
);

test('a linked file that could not be read is read again though it has not changed', async () => {
  const reader = new FolderReader({ id: 'link', path: await folderOf({ 'G/a': 'x' }), namespace: 'public' });
  vi.spyOn(reader, 'read').mockImplementationOnce((placed) =>
    reader.read({ ...placed, file: { ...placed.file, read: () => 'unreadable' } }),
  );
  expect((await reader.look())?.leftOut).toMatchObject([{ reason: 'unreadable' }]);
  expect((await reader.look())?.configs.size).toBe(1);
});

// Permissions stop neither root nor a Windows user.
test.skipIf(!process.getuid?.())('a file that may not be read is called neither absent nor damaged', async () => {
  const failover = `${java25}/data/config-data/G/a`;
  const { api, server, home } = await serverWithFiles({ [failover]: 'x' });
  const path = await folderOf({ '.metadata.yml': 'metadata: []', 'G/a': 'x' });
  for (const file of [join(home, failover), join(path, '.metadata.yml')]) chmodSync(file, 0);
  const [place] = (await api.files.config.query(keyNamed('a', 'public', 'G'))).places;
  expect([place?.verdict, place?.files[0]?.problems[0]?.code]).toEqual([undefined, 'unreadable']);
  const link = await server.tools.get(Links).add({ path, namespace: 'public' });
  expect(link.problem?.reason.code).toBe('links.unreadable-metadata');
});
