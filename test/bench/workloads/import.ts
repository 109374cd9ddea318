import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PortableConfig } from '../../../server/model/transfer.ts';
import { readItems } from '../../../server/transfer/sources/read.ts';
import { readZip } from '../../../server/transfer/sources/zip.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { openConsole } from '../load/browser.ts';
import { configsUrl, largeText, manyConfigs, zipImport } from '../load/namespaces.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

async function expectZip(zip: ArrayBuffer, expected: readonly PortableConfig[]) {
  const items = await readItems(await readZip(Buffer.from(zip)), { namespace: '' });
  const found = new Set(items.map((item) => 'config' in item && item.config.content));
  expectEqual('Exported', expected.filter(({ content }) => found.has(content)).length, expected.length);
}

export default atTwoSizes({
  order: 135,
  sizes: [1000, 10_000],
  steps: {
    importZip: 'Import a zip, HTTP, {size} configs of 1 KB',
    exportZip: 'Export a zip, HTTP, {size} configs of 1 KB',
    exportFolder: 'Export a folder, CLI, {size} configs of 1 KB',
    preview: 'Import a folder with --dry-run, CLI, {size} configs of 1 KB',
    importFolder: 'Import a folder, CLI, {size} configs of 1 KB',
    drop: 'Drop a folder until its preview shows, Chromium, {size} files',
    link: 'Link a folder, console API, {size} files',
    save: 'Save a linked file until it is served, {size} files',
    importLarge: 'Import a zip, HTTP, {size/500} configs of 1 MB',
    exportLarge: 'Export a zip, HTTP, {size/500} configs of 1 MB',
  },
  async run(bench) {
    const { size, port, api, folder, cli, time } = bench;
    const download = async (namespace: string) =>
      (await fetch(configsUrl(port, `exportV2=true&tenant=${namespace}`))).arrayBuffer();

    const configs = manyConfigs('zip', size);
    await time('importZip', await zipImport(port, configs));
    await expectZip(await time('exportZip', () => download('zip')), configs);

    await time('exportFolder', () => cli('export', folder, '-n', 'zip'));
    const importFolder = ['import', folder, '-n', 'folder', '--json'];
    const previewed = await time('preview', () => cli(...importFolder, '--dry-run'));
    const imported = await time('importFolder', () => cli(...importFolder));
    for (const printed of [previewed, imported]) expectEqual('New configs', JSON.parse(printed).counts.create, size);

    const page = await openConsole(bench);
    if (page) {
      const session = await page.context().newCDPSession(page);
      const drag = { x: 600, y: 400, data: { items: [], files: [folder], dragOperationsMask: 1 } };
      await time('drop', async () => {
        for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
          await session.send('Input.dispatchDragEvent', { type, ...drag });
        await page.getByText(`New ${size.toLocaleString('en')}`).waitFor({ timeout: 120_000 });
      });
      await page.close();
    }

    const link = await time('link', () => api.links.add.mutate({ path: folder, namespace: 'linked' }));
    expectEqual('Linked files', link.counts.synced, size);
    const [dataId] = await readdir(join(folder, 'GROUP_1'));
    await time('save', async () => {
      await writeFile(join(folder, 'GROUP_1', dataId!), 'saved: true');
      const url = configsUrl(port, `tenant=linked&group=GROUP_1&dataId=${dataId}`);
      const served = async () => expectEqual('The saved file', await (await fetch(url)).text(), 'saved: true');
      await eventually(served, { intervalMs: 10, timeoutMs: 30_000 });
    });
    await api.links.remove.mutate({ id: link.id });

    const large = manyConfigs('large', size / 500).map((config, n) => ({ ...config, content: largeText(1, n) }));
    await time('importLarge', await zipImport(port, large));
    await expectZip(await time('exportLarge', () => download('large')), large);
  },
});
