import type { Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { startNodeListener } from '../compat/support/node-listener.ts';
import { expect, openConsole, review, see, seeNo, test } from './harness.ts';

const editorOf = (page: Page) => page.getByRole('textbox', { name: 'Content' });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

const shop = `# Read by the storefront at start, and again on every publish.
server:
  port: 8080
shop:
  banner: "Spring sale"
  discount: 10
  regions: [eu, us, cn]
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/shop
`;

test("a publish in the console reaches a real SDK's listener, which the console shows catching up", async () => {
  const { page, server, publish } = await openConsole('/configs');
  await button(page, 'New config').first().click();
  await page.getByLabel('Data ID').fill('shop.yaml');
  await editorOf(page).fill(shop);
  await review(page, 'configs-new');
  await button(page, 'Create and publish').click();
  await see(page.getByText('Nobody is listening'));
  for (const dataId of ['gateway.properties', 'feature-flags.json', 'logback.xml']) await publish(dataId, 'x');

  const listener = await startNodeListener({ address: server.address, dataId: 'shop.yaml' });
  onTestFinished(() => listener.close());
  await listener.untilReceived(shop);
  await see(page.getByText('1 of 1 up to date'));

  const changed = shop.replace('discount: 10', 'discount: 25');
  await editorOf(page).fill(changed);
  await review(page, 'configs-edited');
  server.core.hub.setPaused(true);
  await page.keyboard.press('ControlOrMeta+s');
  await see(page.getByText('0 of 1 up to date'));
  server.core.hub.setPaused(false);
  await listener.untilReceived(changed);
  await see(page.getByText('1 of 1 up to date'));
});

test("someone else's publish shows at once, but never replaces an edit or is replaced unasked", async () => {
  const { page, publish, contentOf } = await openConsole('/configs?dataId=shop.yaml');
  await publish('shop.yaml', shop);
  await see(editorOf(page).getByText('Spring sale'));
  const mine = shop.replace('Spring sale', 'Mine');
  await editorOf(page).fill(mine);
  await publish('shop.yaml', shop.replace('8080', '9090'));
  await see(page.getByText('changed on the server while you were editing'));
  expect(await button(page, 'Publish').isDisabled()).toBe(true);

  await button(page, 'Show changes').first().click();
  await see(page.getByRole('textbox', { name: 'On the server' }).getByText('9090'));
  await review(page, 'configs-conflict');
  await button(page, 'Keep my edit').click();
  await button(page, 'Publish').click();
  await expect.poll(() => contentOf('shop.yaml')).toBe(mine);
});

test('typing keeps a byte-order mark, mixed line endings and a missing final newline', async () => {
  const { page, publish, contentOf } = await openConsole('/configs?dataId=mixed.properties');
  await publish('mixed.properties', '\uFEFFa=1\r\nb=2\nc=3\r\nd=😀');
  await editorOf(page).getByText('d=😀').click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('z=0\n');
  await button(page, 'Publish').click();
  await expect.poll(() => contentOf('mixed.properties')).toBe('\uFEFFz=0\r\na=1\r\nb=2\nc=3\r\nd=😀');
});

test('markup in names and content stays text, an edit survives a visit elsewhere, and deleting asks first', async () => {
  const dataId = '<img src=x onerror=alert(1)>{a}|@b&c#d.html';
  const { page, publish, contentOf } = await openConsole('/configs');
  await publish(dataId, '<script>alert(1)</script>');
  await page.getByRole('option', { name: dataId }).click();
  await see(editorOf(page).getByText('<script>alert(1)</script>'));
  await editorOf(page).fill('<b>edited</b>');
  await page.getByRole('navigation').getByRole('link', { name: 'Settings' }).click();
  await see(page.getByRole('heading', { name: 'Appearance' }));
  await page.getByRole('navigation').getByRole('link', { name: 'Configs' }).click();
  await see(editorOf(page).getByText('<b>edited</b>'));

  for (const answer of ['Cancel', 'Delete']) {
    expect(contentOf(dataId)).toBeDefined();
    await button(page, 'More actions').click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await page
      .getByRole('dialog', { name: `Delete ${dataId}?` })
      .getByRole('button', { name: answer })
      .click();
  }
  await seeNo(page.getByRole('option', { name: dataId }));
  expect(contentOf(dataId)).toBeUndefined();
});

test('creating a config never replaces one that exists', async () => {
  const { page, publish, contentOf } = await openConsole('/configs?dialog=new');
  await publish('app.yaml', 'a: 1');
  await page.getByLabel('Data ID').fill('app.yaml');
  await editorOf(page).fill('a: 2');
  await button(page, 'Create and publish').click();
  await see(page.getByRole('dialog').getByText('already exists'));
  expect(contentOf('app.yaml')).toBe('a: 1');
});
