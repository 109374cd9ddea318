import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { listen } from '../../server/net/listen.ts';
import { consoleServer } from '../console/test-server.ts';
import { temporaryFolder, testServer } from '../support/server.ts';
import { publishDraft } from './configs-page.ts';
import {
  expect,
  expectAccessible,
  failOnPageErrors,
  openBrowser,
  openConsole,
  review,
  retype,
  see,
  seeNo,
  test,
} from './harness.ts';

test('a link signs in once, and a reload and many more tabs keep working', async () => {
  const { server, publish } = await consoleServer();
  const page = await openBrowser();
  failOnPageErrors(page);
  const link = server.createConsoleLink();
  await page.goto(link);
  await see(page.getByRole('heading', { name: 'Overview' }));
  expect(page.url()).toBe(`${server.consoleUrl}/`);
  await page.reload();
  await see(page.getByRole('heading', { name: 'Overview' }));

  // More than the six connections that a browser gives one origin.
  const tabs = await Promise.all(Array.from({ length: 7 }, () => page.context().newPage()));
  await Promise.all(tabs.map((tab) => tab.goto(`${server.consoleUrl}/configs`)));
  await Promise.all(tabs.map((tab) => see(tab.getByText('No configs in public yet'))));
  await publish('live.yaml', 'a: 1');
  await Promise.all(tabs.map((tab) => see(tab.getByRole('treeitem', { name: 'live.yaml' }))));
  expect(await page.context().cookies()).toEqual([]);

  const stranger = await openBrowser();
  failOnPageErrors(stranger);
  await stranger.goto(link);
  await see(stranger.getByText('That link was used or has expired'));
  await review(stranger, 'sign-in');
  await stranger.getByLabel('Or paste the link').fill(server.createConsoleLink());
  await stranger.getByRole('button', { name: 'Sign in' }).click();
  await see(stranger.getByRole('heading', { name: 'Overview' }));
});

test('the page outlives a restart with its edit, and signs out when another server takes the port', async () => {
  const dataDir = await temporaryFolder();
  const { page, server, publish } = await openConsole('/configs?dataId=app.yaml', { server: { dataDir } });
  await publish('app.yaml', 'a: 1');
  await see(page.getByText('a: 1'));
  await see(page.getByText('Nobody is listening'));
  await retype(page.getByRole('textbox', { name: 'Content' }), 'a: 2');
  await server.close();
  await see(page.getByRole('alert').getByText('Confdesk is not running'));
  await review(page, 'stopped');

  const again = await consoleServer({ dataDir, consolePort: server.consolePort });
  await again.publish('other.yaml', 'b: 1');
  await see(page.getByRole('treeitem', { name: 'other.yaml' }));
  await publishDraft(page);
  await expect.poll(() => again.contentOf('app.yaml')).toBe('a: 2');

  await again.server.close();
  await consoleServer({ consolePort: server.consolePort });
  await see(page.getByRole('heading', { name: 'Open the console with a link' }));
});

test('Overview gives the address and snippets, counts reads, and stops and starts the ports', async () => {
  const { page, server, publish } = await openConsole();
  const read = () => fetch(`http://${server.address}/nacos/v1/cs/configs?dataId=app.yaml&group=DEFAULT_GROUP`);
  await see(page.getByRole('textbox', { name: 'Spring snippet' }).getByText(server.address));
  await publish('app.yaml', 'a: 1');
  for (let count = 0; count < 3; count++) await read();
  await see(page.getByText('3 since start'));
  await review(page, 'overview');

  await page.getByRole('tab', { name: 'Go' }).click();
  await page.waitForURL(/sdk=go/);
  await page.getByRole('button', { name: 'Copy the snippet' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(`"127.0.0.1", ${server.port}`);

  await page.getByRole('button', { name: 'Stop the ports' }).click();
  await see(page.getByRole('contentinfo').getByText('Ports stopped'));
  await expect(read()).rejects.toThrow();
  await page.getByRole('button', { name: 'Start the ports' }).click();
  await see(page.getByRole('contentinfo').getByText('Running'));
  expect(await (await read()).text()).toBe('a: 1');
});

test('a taken port is explained, and the ports start once it is free', async () => {
  // A server that has just closed leaves both of its ports free.
  const { port, close } = await testServer();
  await close();
  const other = await listen(createServer(), '127.0.0.1', port);
  onTestFinished(other.close);
  const { page } = await openConsole('/', {
    server: { port, consolePort: 0, onPortTaken: 'keep-console', log: () => undefined },
  });
  await see(page.getByRole('alert').getByText(`Port ${port} is taken`));
  await review(page, 'port-taken');
  await other.close();
  await page.getByRole('button', { name: 'Start the ports' }).click();
  await see(page.getByRole('contentinfo').getByText('Running'));
});

test('the palette reaches pages, configs and commands by keyboard', async () => {
  const { page, publish } = await openConsole();
  await publish('orders.yaml', 'a: 1', 'dev');
  const run = async (text: string, option: string) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type(text);
    await see(page.getByRole('dialog').getByRole('option', { name: option, selected: true }));
    await page.keyboard.press('Enter');
  };
  await page.keyboard.press('ControlOrMeta+k');
  await see(page.getByRole('dialog'));
  await review(page, 'palette');
  await page.keyboard.press('Escape');
  await seeNo(page.getByRole('dialog'));

  await run('settings', 'Settings');
  await see(page.getByRole('heading', { name: 'Appearance' }));
  await run('orders.y', 'orders.yaml');
  await see(page.getByRole('textbox', { name: 'Content' }).getByText('a: 1'));
  await run('theme dark', 'Theme: Dark');
  await see(page.locator('html[data-theme=dark]'));
});

test('the palette opens under Caps Lock, and again at once after Escape', async () => {
  const { page } = await openConsole();
  const field = page.getByRole('combobox', { name: 'Search and commands' }).and(page.locator(':focus'));
  // A capital without Shift, which is what Caps Lock sends.
  await page.keyboard.press('ControlOrMeta+K');
  await see(field);

  // The browser reports that a dialog has closed only with its next frame, which a quick hand beats.
  await page.evaluate(() => addEventListener('close', (event) => event.stopPropagation(), { capture: true }));
  await page.keyboard.press('Escape');
  await seeNo(field);
  await page.keyboard.press('ControlOrMeta+k');
  await see(field);
});

test('language follows the system until it is chosen, and the choice is kept', async () => {
  const { page } = await openConsole('/settings', { browser: { locale: 'zh-TW' } });
  await page.getByLabel('语言', { exact: true }).selectOption({ label: 'English' });
  await page.reload();
  await see(page.getByRole('heading', { name: 'Settings' }));
  expect(await page.title()).toBe('Settings · Confdesk');
});

test('Settings allows a host name, refuses a URL, and undoes a removal', async () => {
  const { page, server } = await openConsole('/settings');
  const field = page.getByRole('textbox', { name: 'Host name' });
  await field.fill('http://nacos.corp/');
  await field.press('Enter');
  await see(page.getByText('without http://'));
  await field.fill('Nacos.Corp');
  await field.press('Enter');
  await see(page.getByRole('button', { name: 'Remove nacos.corp' }));
  await review(page, 'settings');

  await page.getByRole('button', { name: 'Remove nacos.corp' }).click();
  await expect.poll(() => server.core.access.allowedHosts()).toEqual([]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => server.core.access.allowedHosts()).toEqual(['nacos.corp']);
});

test('every page of the rail is accessible when empty and fits 1024 pixels', async () => {
  const { page } = await openConsole('/no-such-page', { browser: { viewport: { width: 1024, height: 700 } } });
  await see(page.getByText('There is no such page'));
  const links = await page.getByRole('navigation').first().getByRole('link').all();
  expect(links.length).toBeGreaterThanOrEqual(3);
  for (const link of links) {
    const name = (await link.innerText()).trim();
    await link.click();
    await expect.poll(() => page.title()).toBe(`${name} · Confdesk`);
    await review(page, `empty-${name.toLowerCase()}`);
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth), name).toBe(0);
  }
});

test('the harness notices an inline script, which the policy stops, and an unnamed button', async () => {
  const { page, problems } = await openConsole();
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    document.querySelector('main')!.append(document.createElement('button'));
  });
  await expect.poll(() => problems.join()).toContain('Content Security Policy');
  problems.length = 0;
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  await expect(expectAccessible(page)).rejects.toThrow('axe findings');
});
