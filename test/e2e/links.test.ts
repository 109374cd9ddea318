import { Links } from '../../server/tools/links/index.ts';
import { writeFiles } from '../support/files.ts';
import { folderOf } from '../support/server.ts';
import { gbkBytes, published } from '../transfer/support.ts';
import { expect, openConsole, review, see, seeToast, test } from './harness.ts';

test('a save that is not published raises an alert, and an encoding mends that file alone', async () => {
  const { page, server } = await openConsole('/links');
  const path = await folderOf({ 'G/cn.yaml': gbkBytes });
  await server.tools.get(Links).add({ path, namespace: 'public', encoding: 'gbk' });
  await see(page.getByText('1 in sync'));
  await writeFiles(path, { 'G/fr.yaml': Buffer.from('name: café', 'latin1') });
  await seeToast(page, 'fr.yaml was saved but not published');

  await page.getByRole('combobox', { name: 'Encoding' }).selectOption('windows-1252');
  const dialog = page.getByRole('dialog');
  await see(dialog.getByText('name: café'));
  await review(page, 'links-encoding');
  await dialog.getByRole('button', { name: 'Change 1 file' }).click();
  await see(page.getByText('2 in sync'));
  expect(published(server)).toEqual({ 'G/cn.yaml': 'name: 配置中心', 'G/fr.yaml': 'name: café' });
});
