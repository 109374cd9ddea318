import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { readZip } from '../../server/transfer/sources/zip.ts';
import { writeFiles } from '../support/files.ts';
import { eventually, folderOf, temporaryFolder } from '../support/server.ts';
import { gbkBytes, published, textsIn, zipOf } from '../transfer/support.ts';
import { expect, openConsole, review, see, seeNo, seeToast, test } from './harness.ts';

/** Drags real paths in from outside the browser, which page scripts cannot imitate for a folder. */
async function drop(page: Page, path: string) {
  const session = await page.context().newCDPSession(page);
  const drag = (type: 'dragEnter' | 'dragOver' | 'drop') =>
    session.send('Input.dispatchDragEvent', {
      type,
      x: 500,
      y: 40,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  await drag('dragEnter');
  // A real drag reports again and again while it hovers, also to a page that is still loading.
  await expect
    .poll(() => drag('dragOver').then(() => page.getByText('Drop to preview the import').isVisible()))
    .toBe(true);
  await drag('dragOver');
  await drag('drop');
}

test('a zip is previewed, its problems are settled, and then it is imported', async () => {
  const { page, server, publish } = await openConsole('/?import=dev');
  await publish('order.yaml', 'old', 'dev', 'SHOP');
  await publish('same.json', '{}', 'dev', 'SHOP');
  const dialog = page.getByRole('dialog', { name: 'Import configs' });
  const choose = (buffer: Buffer) =>
    dialog.locator('input[type=file]').first().setInputFiles({ name: 'team.zip', mimeType: 'application/zip', buffer });
  await see(dialog.getByText('Drop a zip, a folder or a SQL dump here'));
  await review(page, 'import-empty');
  await choose(zipOf({ '../x': 'x' }));
  await see(dialog.getByText(/points outside/));

  const files = {
    'order.yaml': 'new',
    'same.json': '{}',
    'db.properties': 'a=1',
    'legacy.yaml': gbkBytes,
    'empty.txt': '',
    '<b>x': 'x',
  };
  await choose(
    zipOf(Object.fromEntries(Object.entries(files).map(([name, content]) => [`team/SHOP/${name}`, content]))),
  );
  await see(dialog.getByRole('row', { name: /Invalid legacy.yaml.*not UTF-8/ }));
  expect(await dialog.getByRole('button', { name: 'Import', exact: true }).isDisabled()).toBe(true);
  await review(page, 'import-preview');
  await dialog.getByLabel('Encoding').selectOption({ label: 'GBK (Simplified Chinese)' });
  await see(dialog.getByText('Reads: name: 配置中心'));
  await dialog.getByRole('button', { name: 'Replace them' }).click();
  await see(dialog.getByRole('button', { name: 'Import 4 configs' }));

  await publish('order.yaml', 'meanwhile', 'dev', 'SHOP');
  await dialog.getByRole('button', { name: 'Import 4 configs' }).click();
  await see(dialog.getByText(/order.yaml.*changed/));
  await dialog.getByRole('button', { name: 'Import 4 configs' }).click();
  await seeToast(page, 'Imported 4 configs into dev');
  expect(published(server, 'dev')).toMatchObject({
    'SHOP/order.yaml': 'new',
    'SHOP/legacy.yaml': 'name: 配置中心',
    'SHOP/<b>x': 'x',
  });
  await page.waitForURL(/\/configs\?namespace=dev$/);
});

test('a folder dropped on any page is imported, and exported again as a zip and a folder', async () => {
  const { page, server } = await openConsole('/settings');
  const files = { 'G/a.yaml': 'a: 1\r\n', 'H/b.json': '{}' };
  await drop(page, await folderOf({ ...files, '.git/HEAD': 'x' }));
  await page.getByRole('button', { name: 'Import 2 configs' }).click();
  await seeNo(page.getByRole('dialog'));
  expect(published(server)).toEqual(files);

  const dialog = page.getByRole('dialog', { name: 'Export configs' });
  const openExport = async () => {
    await page.getByRole('button', { name: 'Namespace actions' }).click();
    await page.getByRole('menuitem', { name: 'Export…' }).click();
  };
  await openExport();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('button', { name: 'Export' }).click(),
  ]);
  const entries = await readZip(await readFile(await download.path()));
  expect(entries.map(({ path }) => path)).toEqual([...Object.keys(files), '.metadata.yml']);

  const out = await folderOf({ 'G/a.yaml': 'mine' });
  await openExport();
  await dialog.getByLabel('Format').selectOption({ label: 'Folder' });
  await dialog.getByLabel('Folder on this computer').fill(out);
  await review(page, 'export');
  await dialog.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('button', { name: 'Replace', exact: true }).click();
  await seeNo(dialog);
  expect(await textsIn(out)).toMatchObject(files);
});

test('a dropped dump goes to its own namespaces, can be undone, and all of them are exported', async () => {
  const { page, server } = await openConsole('/configs');
  const dump = `INSERT INTO config_info (data_id, group_id, content, tenant_id) VALUES ('a.yaml', 'G', 'a: 1', ''), ('a.yaml', 'G', 'a: 2', '7f3a');
    INSERT INTO config_info_beta (data_id, group_id, content, beta_ips) VALUES ('a.yaml', 'G', 'a: 3', '10.0.0.1');
    INSERT INTO tenant_info (kp, tenant_id, tenant_name) VALUES ('1', '7f3a', 'dev');
    INSERT INTO users VALUES ('nacos', 'x', 1);`;
  const folder = await folderOf({ 'nacos.sql': dump, 'shop.sql': 'CREATE TABLE t (a int);' });
  await drop(page, folder);
  await see(page.getByText(/left out: users/));
  await see(page.getByText('Gray: beta'));
  await review(page, 'import-dump');
  await page.getByRole('button', { name: 'Import 3 configs' }).click();
  await seeToast(page, 'Imported 3 configs into 2 namespaces');
  expect(published(server, '7f3a')).toEqual({ 'G/a.yaml': 'a: 2' });
  await page.getByRole('button', { name: 'Undo' }).click();
  await eventually(() => expect([published(server), server.core.namespaces.list().length]).toEqual([{}, 1]));

  await drop(page, join(folder, 'nacos.sql'));
  await page.getByRole('button', { name: 'Import 3 configs' }).click();
  await seeNo(page.getByRole('dialog'));
  await page.getByRole('button', { name: 'Namespace actions' }).click();
  await page.getByRole('menuitem', { name: 'Export…' }).click();
  await page.getByLabel('All namespaces').check();
  await review(page, 'export-all');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('dialog').getByRole('button', { name: 'Export' }).click(),
  ]);
  expect((await readZip(await readFile(await download.path()))).map(({ path }) => path)).toContain('7f3a/G/a.yaml');
});

test('a linked folder publishes saves, and an edit made here is written back', async () => {
  const { page, server, publish } = await openConsole('/links');
  const folder = join(await temporaryFolder(), 'configs');
  await publish('order.yaml', 'timeout: 1\n', 'public', 'SHOP');
  await see(page.getByText('Edit configs in your IDE'));
  await review(page, 'links-empty');
  await page.getByRole('button', { name: 'Link a folder' }).click();
  await page.getByLabel('Folder on this computer').fill(folder);
  await page.getByLabel(/First write the namespace/).check();
  await review(page, 'links-add');
  await page.getByRole('button', { name: 'Link', exact: true }).click();
  await see(page.getByRole('row', { name: /In sync SHOP\/order.yaml/ }));

  await writeFiles(folder, {
    'SHOP/order.yaml': 'timeout: 2\n',
    'SHOP/db.properties': 'a=1',
    'SHOP/legacy.yaml': gbkBytes,
  });
  await eventually(() => expect(published(server)['SHOP/order.yaml']).toBe('timeout: 2\n'));
  await publish('order.yaml', 'timeout: 3\n', 'public', 'SHOP');
  await see(page.getByRole('row', { name: /Edited here/ }));
  await see(page.getByText('1 linked file needs a look'));
  await review(page, 'links');

  await page.getByRole('link', { name: 'SHOP/order.yaml' }).click();
  await see(page.getByText('differs from its file'));
  await page.getByRole('button', { name: 'Write back to the file…' }).click();
  await see(page.getByRole('dialog').getByText('timeout: 2'));
  await review(page, 'links-compare');
  await page.getByRole('dialog').getByRole('button', { name: 'Write back to the file' }).click();
  await seeNo(page.getByText('differs from its file'));
  expect(await textsIn(folder)).toMatchObject({ 'SHOP/order.yaml': 'timeout: 3\n' });
});
