import { expect } from 'vitest';
import { author, folderOf, keyNamed } from '../support/server.ts';
import { app, shop } from '../tools/setup/repositories.ts';
import { openConsole, review, see, test } from './harness.ts';

test('a project is opened from the welcome screen, and what changed meanwhile is a conflict', async () => {
  const project = await folderOf({ ...shop, ...app('stock', ['stock.yaml'], { 'server-addr': 'shop-nacos:8848' }) });
  const { page, server } = await openConsole('/');
  const { configs } = server.core;
  const key = keyNamed('orders.yaml', 'dev');
  const content = () => configs.text(configs.get(key)!.formal!);
  const dialog = page.getByRole('dialog', { name: 'Open a project' });
  const press = (name: string) => dialog.getByRole('button', { name }).click();

  await page.getByRole('link', { name: 'Open a project' }).click();
  await dialog.getByRole('textbox').fill(`${project}/nowhere`);
  await press('Read project');
  await see(dialog.getByRole('alert').getByText('nowhere'));
  await dialog.getByRole('textbox').fill(project);
  await press('Read project');
  await see(dialog.getByText('Add 2 configs'));
  await see(dialog.getByText('127.0.0.1 shop-nacos'));
  await see(dialog.getByRole('row', { name: 'stock Missing stock.yaml' }));
  await review(page, 'project');

  await configs.publish({ ...key, content: 'limit: theirs' }, author);
  await press('Apply plan');
  await see(dialog.getByRole('row', { name: 'orders In conflict orders.yaml' }));
  expect([configs.list().length, content()]).toEqual([1, 'limit: theirs']);

  await dialog.getByLabel('Replace configs of the same name').check();
  await see(dialog.getByText('Replace 1 config with'));
  await press('Apply plan');
  await see(dialog.getByText('The plan is applied.'));
  await see(dialog.getByRole('row', { name: 'orders Found orders.yaml' }));
  expect(content()).toBe('limit: 5');

  await press('Undo the configs');
  await expect.poll(content).toBe('limit: theirs');
});
