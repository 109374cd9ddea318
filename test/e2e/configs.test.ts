import { onTestFinished } from 'vitest';
import { startNodeListener } from '../compat/support/node-listener.ts';
import { consoleServer } from '../console/test-server.ts';
import { httpApp } from '../support/apps.ts';
import { author, eventually, keyNamed, temporaryFolder } from '../support/server.ts';
import { button, choose, confirm, editorOf, publishDraft, row, shop } from './configs-page.ts';
import { expect, openConsole, retype, review, see, seeNo, seeToast, test } from './harness.ts';

test('an edit is checked as it is typed, reviewed as text and keys, and reaches a real SDK', async () => {
  const { page, server, publish } = await openConsole('/configs');
  await button(page, 'New config').first().click();
  await page.getByLabel('Data ID').fill('shop.yaml');
  await retype(editorOf(page), shop);
  await review(page, 'configs-new');
  await confirm(page, 'Create and publish');
  for (const dataId of ['gateway.properties', 'flags.json', 'logging/logback.xml']) await publish(dataId, 'x');
  const listener = await startNodeListener({ address: server.address, dataId: 'shop.yaml' });
  onTestFinished(() => listener.close());
  await see(page.getByText('1 of 1 up to date'));

  await retype(editorOf(page), shop.replace('  regions', '  discount: 25\n  regions'));
  await see(page.getByRole('button', { name: /Line 7: .*"discount" appears twice/ }));
  await review(page, 'configs-edited');
  await page.keyboard.press('ControlOrMeta+s');
  await see(button(page, 'Publish with errors'));
  await page.keyboard.press('Escape');
  await seeNo(page.getByRole('dialog'));

  const changed = `${shop.replace('discount: 10', 'discount: 25')}---\nshop.discount: 5\n`;
  await retype(editorOf(page), changed);
  await seeNo(page.getByText('appears twice'));
  await page.keyboard.press('ControlOrMeta+s');
  await see(page.getByText('Reaches 1 of 1 listener'));
  await review(page, 'configs-publish');
  await page.getByRole('tab', { name: 'Changed keys 2' }).click();
  await see(page.getByRole('row', { name: 'Changed shop.discount 10 25' }));
  await see(button(page, 'Publish').and(page.locator(':enabled')));
  server.core.hub.setPaused(true);
  await page.keyboard.press('ControlOrMeta+s');
  await see(page.getByText('0 of 1 up to date'));
  server.core.hub.setPaused(false);
  await listener.untilReceived(changed);
  await see(page.getByText('1 of 1 up to date'));
  await seeNo(row(page, /Draft/));
});

test("a draft survives a restart, and is merged with someone else's publish", async () => {
  const dataDir = await temporaryFolder();
  const { page, server, publish } = await openConsole('/configs?dataId=shop.yaml', { server: { dataDir } });
  await publish('shop.yaml', shop);
  await see(editorOf(page).getByText('Spring sale'));
  await retype(editorOf(page), shop.replace('Spring sale', 'Mine').replace('3306', '3307'));
  await see(page.getByText('Draft saved'));
  await server.close();

  const again = await consoleServer({ dataDir, consolePort: server.consolePort });
  await again.publish('shop.yaml', shop.replace('8080', '9090').replace('Spring sale', 'Theirs'));
  await page.reload();
  await see(page.getByText('changed on the server while you were editing'));
  expect(await button(page, 'Publish…').isDisabled()).toBe(true);
  await button(page, 'Merge…').click();
  await see(page.getByText('the same lines in 1 place'));
  await review(page, 'configs-merge');
  await page.getByRole('radio', { name: 'Mine' }).check();
  await confirm(page, 'Use as my draft');
  await publishDraft(page);
  const merged = shop.replace('8080', '9090').replace('Spring sale', 'Mine').replace('3306', '3307');
  expect(again.contentOf('shop.yaml')).toBe(merged);
});

test('typing keeps a byte-order mark and line endings, and a tab keeps its undo history', async () => {
  const { page, publish, contentOf } = await openConsole('/configs?dataId=mixed.properties');
  await publish('mixed.properties', '\uFEFFa=1\r\nb=2\nc=3\r\nd=😀');
  await publish('other.txt', 'other text');
  await editorOf(page).getByText('d=😀').click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('z=0\n');
  await page.keyboard.press('ControlOrMeta+End');
  // One edit, since undo groups keystrokes by the time between them.
  await page.keyboard.insertText('oops');
  await row(page, 'other.txt').click();
  await see(editorOf(page).getByText('other text'));
  await page.getByRole('link', { name: 'mixed.properties' }).click();
  await editorOf(page).getByText('oops').click();
  await page.keyboard.press('ControlOrMeta+z');
  await publishDraft(page);
  expect(contentOf('mixed.properties')).toBe('\uFEFFz=0\r\na=1\r\nb=2\nc=3\r\nd=😀');
});

test('markup stays text, creating replaces nothing, and discarding and deleting can be undone', async () => {
  const dataId = '<img src=x onerror=alert(1)>{a}|@b&c#d.html';
  const { page, publish, contentOf } = await openConsole('/configs?dialog=new');
  await publish(dataId, '<script>alert(1)</script>');
  await page.getByLabel('Data ID').fill(dataId);
  await see(page.getByRole('dialog').getByText('Nacos SDKs can ask only'));
  await retype(editorOf(page), 'other');
  await button(page, 'Create and publish').click();
  await see(page.getByRole('dialog').getByText('already exists'));
  await confirm(page, 'Cancel');

  await row(page, dataId).click();
  await see(editorOf(page).getByText('<script>alert(1)</script>'));
  await retype(editorOf(page), '<b>edited</b>');
  await button(page, 'Discard the draft').click();
  await see(editorOf(page).getByText('<script>alert(1)</script>'));
  await button(page, 'Undo').click();
  await see(editorOf(page).getByText('<b>edited</b>'));
  await choose(page, 'More actions', 'Delete');
  await confirm(page, 'Delete');
  await seeNo(row(page, dataId));
  expect(contentOf(dataId)).toBeUndefined();
  await button(page, 'Undo').click();
  await row(page, dataId).click();
  await see(editorOf(page).getByText('<b>edited</b>'));
  expect(contentOf(dataId)).toBe('<script>alert(1)</script>');
});

test('a long tree scrolls and folds, search finds a line, and ticked configs move, go and come back', async () => {
  const { page, server, contentOf } = await openConsole('/configs?dataId=svc-1500.yaml');
  await server.core.configs.edit(author, (editor) => {
    for (let n = 1; n <= 2000; n++)
      editor.publish({ ...keyNamed(`svc-${n}.yaml`), content: `id: ${n}\nhost: Node-${n}.corp\n` });
    for (const dataId of ['conf/db/main.toml', 'conf/app.toml'])
      editor.publish({ ...keyNamed(dataId, 'public', 'A_TEAM'), content: 'a = 1' });
  });
  await page.reload();
  await see(page.getByRole('treeitem', { name: 'svc-1500.yaml', selected: true }));
  await page.getByRole('tree').press('End');
  await see(row(page, 'svc-2000.yaml'));

  await page.keyboard.press('/');
  await page.keyboard.type('node-77');
  await see(page.getByText('11 configs', { exact: true }));
  await row(page, 'svc-777.yaml').click();
  await see(editorOf(page).getByText('Node-777.corp'));
  await review(page, 'configs-search');
  await page.getByRole('searchbox').fill('');

  await row(page, 'db 1').click();
  await seeNo(row(page, 'main.toml'));
  await row(page, 'conf 2').click({ modifiers: ['ControlOrMeta'] });
  await see(page.getByText('2 selected'));
  await review(page, 'configs-ticked');
  await choose(page, 'Actions', 'Move…');
  await page.getByRole('dialog').getByLabel('Group').fill('B_TEAM');
  await confirm(page, 'Move');
  expect(['A_TEAM', 'B_TEAM'].map((group) => contentOf('conf/db/main.toml', 'public', group))).toEqual([
    undefined,
    'a = 1',
  ]);

  await see(row(page, 'B_TEAM'));
  await row(page, 'svc-1.yaml').click();
  await row(page, 'svc-3.yaml').click({ modifiers: ['Shift'] });
  await choose(page, 'Actions', 'Delete');
  await confirm(page, 'Delete');
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Deleted');
  await see(page.getByText('5 configs', { exact: true }));
  await row(page, 'svc-2.yaml').click();
  await button(page, 'Restore').click();
  await eventually(() =>
    expect([1, 2].map((n) => contentOf(`svc-${n}.yaml`))).toEqual([undefined, 'id: 2\nhost: Node-2.corp\n']),
  );
});

test('at 1024 px a config is described and renamed with its draft, and an edit made during a stop is kept', async () => {
  const dataDir = await temporaryFolder();
  const browser = { viewport: { width: 1024, height: 680 } };
  const { page, server, publish } = await openConsole('/configs?dataId=shop', { server: { dataDir }, browser });
  await publish('shop', shop);
  await see(editorOf(page).getByText('Spring sale'));
  await server.close();
  await retype(editorOf(page), 'a: [');
  const again = await consoleServer({ dataDir, consolePort: server.consolePort });
  await see(page.getByText('Draft saved'));

  await choose(page, 'More actions', 'Type and description…');
  await page.getByRole('dialog').getByLabel('Type').selectOption('YAML');
  await page.getByRole('dialog').getByLabel('Description').fill('Storefront');
  await confirm(page, 'Save');
  await see(page.getByRole('button', { name: /^Line 1:/ }));
  await choose(page, 'More actions', 'Rename or move…');
  await page.getByLabel('Data ID').fill('apps/shop.yaml');
  await confirm(page, 'Rename');
  await see(page.getByRole('heading', { name: 'apps/shop.yaml' }));
  await see(page.getByRole('button', { name: /^Line 1:/ }));
  await review(page, 'configs-narrow');
  expect([again.contentOf('shop'), again.contentOf('apps/shop.yaml')]).toEqual([undefined, shop]);
  const tabs = page.getByRole('list', { name: 'Open configs' }).getByRole('link');
  await expect.poll(() => tabs.allInnerTexts()).toEqual([expect.stringContaining('shop.yaml')]);
});

test('any two versions can be compared, one restored with its details, and the rest erased', async () => {
  const { page, server, contentOf } = await openConsole('/configs?dataId=shop&panel=history');
  const key = keyNamed('shop');
  const { configs } = server.core;
  await configs.publish({ ...key, content: shop, details: { type: 'yaml', description: 'Storefront' } }, author);
  await configs.publish({ ...key, content: shop.replace('8080', '8081') }, author);
  await configs.publish(
    { ...key, content: shop.replace('8080', '8082'), details: { type: 'text', description: '' } },
    author,
  );

  await see(page.getByText('3 versions'));
  await page.getByRole('option', { name: /v1 Created/ }).click();
  await page.getByLabel('Compare with').selectOption(String(configs.history(key)[0]!.id));
  await see(page.getByRole('textbox', { name: 'v1' }).getByText('8080'));
  await see(page.getByText('Type: text → yaml'));
  await review(page, 'configs-history');
  await button(page, 'Restore v1').click();
  await see(page.getByText('4 versions'));
  expect([contentOf('shop'), configs.get(key)?.details]).toEqual([shop, { type: 'yaml', description: 'Storefront' }]);

  await button(page, 'Erase history…').click();
  await confirm(page, 'Erase');
  await see(page.getByText('1 version', { exact: true }));
});

test('a link to an old version of a long history shows what that version replaced', async () => {
  const { page, server } = await openConsole('/configs');
  const key = keyNamed('busy');
  const { configs } = server.core;
  await configs.edit(author, (editor) => {
    for (let n = 1; n <= 230; n++) editor.publish({ ...key, content: `release ${n}` });
  });
  const { id } = configs.history(key).at(-7)!;
  await page.goto(new URL(`/configs?dataId=busy&version=${id}`, page.url()).href);
  await see(button(page, 'Restore v7'));
  await see(page.getByText('release 6'));
});

test('a gray release shows who matches, serves only them, and is promoted', async () => {
  const { page, server, publish, contentOf } = await openConsole('/configs?dataId=shop.yaml&panel=gray');
  await publish('shop.yaml', shop);
  const apps = { cart: httpApp(server, 'cart'), checkout: httpApp(server, 'checkout') };
  for (const app of Object.values(apps)) await app.poll({ 'shop.yaml': shop });
  const read = async (name: keyof typeof apps) => (await apps[name].read('shop.yaml')).text;
  const trial = shop.replace('discount: 10', 'discount: 50');
  await see(editorOf(page).getByText('Spring sale'));
  await retype(editorOf(page), trial);
  await button(page, 'New gray release').click();
  await page.getByRole('checkbox', { name: /cart/ }).check();
  await see(page.getByText('Reaches 1 of 2 listeners'));
  await review(page, 'gray-new');
  await confirm(page, 'Publish gray release');
  expect([await read('cart'), await read('checkout')]).toEqual([trial, shop]);

  await apps.cart.poll({ 'shop.yaml': trial });
  await choose(page, 'More actions for picked', 'Change who gets it…');
  await page.getByRole('radio', { name: 'Labels' }).check();
  await page.getByLabel('Operator').selectOption('is none of');
  await page.getByLabel('Values').fill('cart');
  await confirm(page, 'Save');
  await see(page.getByRole('region', { name: 'canary' }).getByText(/checkout/));
  await review(page, 'gray-panel');
  expect([await read('cart'), await read('checkout')]).toEqual([shop, trial]);

  await button(page, 'Review and promote…').click();
  await confirm(page, 'Promote');
  await see(page.getByText('No gray release', { exact: true }));
  expect(contentOf('shop.yaml')).toBe(trial);
});

test('a namespace is created, cloned into, compared, deleted and brought back', async () => {
  const { page, server, publish, contentOf } = await openConsole('/configs?dialog=namespaces');
  await publish('shop.yaml', shop);
  await publish('flags.json', '{}');
  await button(page, 'New namespace').click();
  await page.getByLabel('Name', { exact: true }).fill('dev');
  await confirm(page, 'Create');
  await see(page.getByText('No configs in dev yet'));
  await review(page, 'configs-empty');

  await page.getByLabel('Namespace', { exact: true }).selectOption('public');
  await choose(page, 'Namespace actions', 'Clone all configs…');
  await page.getByRole('dialog').getByLabel('Namespace').fill('dev');
  await confirm(page, 'Clone');
  await publish('shop.yaml', shop.replace('8080', '9090'), 'dev');
  await publish('debug.properties', 'on=true', 'dev');
  await choose(page, 'Namespace actions', 'Compare with another…');
  await see(page.getByText('2 different, 1 the same'));
  await review(page, 'namespaces-compare');
  await button(page, 'Copy to public').click();
  await see(page.getByText('1 different, 2 the same'));
  expect(contentOf('shop.yaml')).toContain('9090');

  await button(page, 'Manage namespaces…').click();
  await see(page.getByRole('row', { name: /dev/ }));
  await review(page, 'namespaces');
  await button(page, 'Delete dev').click();
  await confirm(page, 'Delete');
  await see(page.getByText('Deleted the namespace dev'));
  expect(server.core.namespaces.get('dev')).toBeUndefined();
  await button(page, 'Undo').last().click();
  await eventually(() => expect(contentOf('debug.properties', 'dev')).toBe('on=true'));
});

test('a backup is restored from Settings after a preview, and that can be undone', async () => {
  const { page, publish, contentOf } = await openConsole('/settings', { server: { dataDir: await temporaryFolder() } });
  await publish('a', 'old');
  await button(page, 'Back up now').click();
  await seeToast(page, 'Took a backup');
  await publish('a', 'new');
  await publish('b', 'later');
  await button(page, 'Restore…').first().click();
  await see(page.getByText('Deleted, as they came later'));
  await review(page, 'backups');
  await confirm(page, 'Restore');
  expect([contentOf('a'), contentOf('b')]).toEqual(['old', undefined]);
  await button(page, 'Undo').click();
  await eventually(() => expect([contentOf('a'), contentOf('b')]).toEqual(['new', 'later']));
});
