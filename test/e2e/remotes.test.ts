import type { Page } from 'playwright-core';
import { deadAddress } from '../client/support.ts';
import { consoleServer } from '../console/test-server.ts';
import { expect, openConsole, review, see, seeNo, seeToast, test } from './harness.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last();
const row = (page: Page, dataId: string) => page.getByRole('row').filter({ hasText: dataId });

test('add a remote, pull, edit on both sides, and push only what was reviewed', async () => {
  const team = await consoleServer();
  for (const dataId of ['shop.yaml', 'gateway.yaml', 'flags.yaml']) await team.publish(dataId, 'port: 80\n', 'dev');
  const { page, publish, contentOf } = await openConsole('/remotes?add=1');
  await page.getByLabel('Name', { exact: true }).fill('team');
  await page.getByLabel('Address').fill(team.server.address);
  await page.getByLabel('User name').fill('me');
  await page.getByLabel('Password').fill('secret');
  await review(page, 'remotes-add');
  await button(page, 'Connect').click();
  await button(page, 'Pull 3 configs').click();
  await see(page.getByText('No differences in content'));
  expect(contentOf('shop.yaml', 'dev')).toBe('port: 80\n');

  await publish('shop.yaml', 'port: 81\n', 'dev');
  await see(row(page, 'shop.yaml').getByText('Edited here'));
  await publish('flags.yaml', 'port: 82\n', 'dev');
  await team.publish('flags.yaml', 'port: 83\n', 'dev');
  await team.publish('gateway.yaml', 'port: 84\n', 'dev');
  await button(page, 'Compare again').click();
  await see(row(page, 'gateway.yaml').getByText('Changed on the remote'));
  await row(page, 'flags.yaml').getByText('Conflict').click();
  await see(page.getByText('port: 83'));
  await review(page, 'remotes-differences');
  await button(page, 'Pull 1 config').click();
  await seeNo(row(page, 'gateway.yaml'));
  expect(contentOf('gateway.yaml', 'dev')).toBe('port: 84\n');
  expect(contentOf('flags.yaml', 'dev')).toBe('port: 82\n');

  await page.getByRole('radio', { name: 'Push' }).check();
  await see(page.getByText('team is read-only'));
  expect(await button(page, 'Review and push…').isDisabled()).toBe(true);
  await button(page, 'Allow pushes').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Allow pushes' }).click();
  await button(page, 'Review and push…').click();
  await see(page.getByRole('dialog').getByText('port: 81'));
  await review(page, 'remotes-push');
  expect(team.contentOf('shop.yaml', 'dev')).toBe('port: 80\n');
  await button(page, 'Push 1 config').click();
  await seeToast(page, 'Pushed 1 config');
  expect(['shop.yaml', 'flags.yaml'].map((id) => team.contentOf(id, 'dev'))).toEqual(['port: 81\n', 'port: 83\n']);

  const dataIds = Array.from({ length: 8 }, (_, index) => `late-${index}`);
  for (const dataId of dataIds) await publish(dataId, 'mine', 'dev');
  await see(row(page, 'late-0'));
  await see(page.getByText('9 different'));
  await button(page, 'Review and push…').click();
  for (const dataId of dataIds) await team.publish(dataId, 'theirs', 'dev');
  await button(page, 'Push 8 configs').click();
  await see(page.getByText('8 configs were not pushed'));
  await page.goto('/settings');
  await page.getByRole('link', { name: 'Push to team incomplete' }).click();
  await see(page.getByText('and 3 more'));
  await review(page, 'remotes-failed');

  await button(page, 'Edit team').click();
  await page.getByLabel('Address').fill(await deadAddress());
  await page.getByLabel('User name').fill('');
  await button(page, 'Connect').click();
  await see(page.getByLabel('Proxy'));
  await review(page, 'remotes-route');

  await page.goto('/settings');
  await page.getByText('password kept until').scrollIntoViewIfNeeded();
  await review(page, 'remotes-settings');
  await button(page, 'Remove team').click();
  await button(page, 'Remove').click();
  await see(page.getByText('No remote servers yet'));
  expect(contentOf('shop.yaml', 'dev')).toBe('port: 81\n');
});
