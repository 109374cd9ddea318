import { once } from 'node:events';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, onTestFinished } from 'vitest';
import { createViewerServer } from '../../server/console/viewer.ts';
import { Demo } from '../../server/tools/demo/index.ts';
import { startNodeListener } from '../compat/support/node-listener.ts';
import { rendererDir } from '../console/test-server.ts';
import { fromGuest, serveOn, testLan } from '../sharing/support.ts';
import { canMakeLan, hostIp } from '../support/lan.ts';
import { temporaryFolder, testServer } from '../support/server.ts';
import { card, cardsShow, delay, playWholeDemo } from './demo-page.ts';
import { expect, failOnPageErrors, openBrowser, openConsole, review, retype, see, seeNo, test } from './harness.ts';

async function filesIn(folder: string) {
  const paths = (await readdir(folder, { recursive: true })).sort();
  return Promise.all(
    paths.map(async (path) => {
      const status = await stat(join(folder, path));
      return [path, status.mtimeMs, status.isFile() && (await readFile(join(folder, path), 'utf8'))];
    }),
  );
}

test("the whole demo runs three times in a row and leaves the user's configs and SDK folders as they were", async () => {
  const [sdkHome, dataDir] = [await temporaryFolder(), await temporaryFolder()];
  const snapshots = join(sdkHome, 'nacos/config/fixed-127.0.0.1_8848_nacos/snapshot/DEFAULT_GROUP');
  await mkdir(snapshots, { recursive: true });
  await writeFile(join(snapshots, 'shop.yaml'), 'banner: Cached');
  const { page, server, api, publish } = await openConsole('/demo', { server: { sdkHome, dataDir } });
  await publish('shop.yaml', 'banner: Mine');
  await publish('shop.yaml', 'banner: Mine too', 'demo');
  const { core } = server;
  const state = async () => ({
    configs: core.configs.list().map((config) => [config, core.configs.history(config)]),
    namespaces: core.namespaces.list(),
    pushes: core.pushes.list().map(({ id }) => id),
    clients: core.clients.list().map(({ id }) => id),
    simulated: (await api.simulator.summary.query()).total,
    sdkFiles: await filesIn(sdkHome),
    simulatorFolder: (await readdir(dataDir)).includes('simulator'),
  });
  const before = await state();

  await review(page, 'demo-intro');
  for (const run of [1, 2, 3]) {
    await playWholeDemo(page, async (name) => run === 1 && review(page, `demo-${name}`));
    expect(await state()).toEqual(before);
  }
}, 360_000);

test('the presenter improvises, a replay shows each message in turn, and a real SDK gets a card', async () => {
  const { page, server } = await openConsole('/demo?start=1', { browser: { viewport: { width: 1024, height: 700 } } });
  const editor = page.getByRole('textbox', { name: 'The demo’s config' });
  const choose = async (name: string, item: string) => {
    await page.getByRole('button', { name: `Actions for ${name}` }).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await retype(editor, 'banner: <b>Tea</b>\ncolor: yellow\nprices:\n  Tea: 2');
  await editor.press('ArrowRight');
  await choose('Harbor', 'Publish the edits only here');
  await cardsShow(page, '<b>Tea</b>', 'Fresh coffee, all day', 'Fresh coffee, all day');
  await see(page.getByRole('heading', { name: 'Three shops, one config' }));

  await see(card(page, 'Harbor').getByText(delay));
  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  await see(page.getByText('“It changed”, no content'));
  await see(page.getByText('Confirms the MD5'));
  await see(card(page, 'Harbor').getByText('<b>Tea</b>'));
  await page.getByRole('button', { name: 'Back to live' }).click();
  await seeNo(page.getByText('Replay of the recorded trace'));

  const { namespace, dataId } = server.tools.get(Demo).key!;
  const app = await startNodeListener({ address: server.address, dataId, namespace });
  onTestFinished(() => app.close());
  const guest = page.getByRole('article').nth(3);
  await see(guest.getByText('Fresh coffee, all day'));
  await choose('Market', 'Cut it off');
  await see(card(page, 'Market').getByText('Running from memory'));
  await retype(editor, 'banner: Welcome');
  await editor.press('ControlOrMeta+s');
  await cardsShow(page, 'Welcome', 'Fresh coffee, all day', 'Welcome');
  await see(guest.getByText('Welcome'));
  await app.untilReceived('banner: Welcome');
  await see(page.getByRole('heading', { name: 'Push 2', exact: true }));
  await review(page, 'demo-guest');
});

test('a viewer on a phone follows the demo, with no controls and no secrets', async () => {
  const server = await testServer();
  const demo = server.tools.get(Demo);
  const { changes, log } = server.core;
  const site = createViewerServer({ rendererDir, secret: 'ticket', changes, log, view: () => demo.publicView() });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const end = () => site.close().closeAllConnections();
  onTestFinished(end);
  const link = `http://127.0.0.1:${(site.address() as AddressInfo).port}/#`;
  const page = await openBrowser({ viewport: { width: 390, height: 844 } });
  failOnPageErrors(page);

  await page.goto(`${link}wrong`);
  await see(page.getByText('This link is not valid'));
  await page.goto(`${link}ticket`);
  await see(page.getByText('The demo has not started'));
  await demo.start('en');
  await demo.next('ready');
  await cardsShow(page, '$2.40');
  await see(page.getByText('api-key: ••••••'));
  expect(await page.getByRole('button').count()).toBe(0);
  expect(await page.locator('.room').evaluate((room) => room.scrollWidth - room.clientWidth)).toBe(0);
  await review(page, 'viewer');
  await demo.next('discount');
  await see(page.getByText('“It changed”, no content'));
  end();
  await see(page.getByText('Not connected'));
});

describe.skipIf(!canMakeLan)('on a network', () => {
  test("the Invite tab shares the stage and the demo's config alone, and Reset ends the account", async () => {
    const lan = await testLan();
    const server = await serveOn(lan);
    await server.publish('team', 'shop.yaml', 'top secret');
    const page = await openBrowser({ viewport: { width: 1024, height: 700 } });
    failOnPageErrors(page);
    await page.goto(`${server.consoleUrl}/demo?start=1${new URL(server.printed.consoleLink).hash}`);
    await page.getByRole('tab', { name: 'Invite' }).click();
    const invite = page.getByRole('group', { name: 'Invite' });
    await invite.getByRole('switch', { name: 'Share on this network' }).click();
    await see(invite.getByRole('img', { name: 'QR code of the link' }));
    await review(page, 'demo-invite');
    await invite.getByRole('button', { name: 'Add account' }).click();
    await invite.getByRole('button', { name: 'Create' }).click();
    const shown = await invite.getByText('password=').innerText();
    const settings = Object.fromEntries(shown.split('\n').map((line) => line.split('=')));
    await review(page, 'demo-invite-account');

    const guest = await fromGuest(lan);
    const accessToken = await guest.tokenOf(settings);
    const read = (tenant: string) =>
      guest.http('GET', '/v1/cs/configs', {
        query: { dataId: 'shop.yaml', group: 'DEFAULT_GROUP', tenant, accessToken },
      });
    expect((await read(settings.namespace)).text).toContain('Fresh coffee, all day');
    expect((await read('team')).status).toBe(403);

    const link = new URL(await invite.getByText(`http://${hostIp}`).innerText());
    const phone = await openBrowser({ viewport: { width: 390, height: 800 } });
    await phone.goto(`http://127.0.0.1:${await lan.guest.relay(link.hostname, Number(link.port))}/${link.hash}`);
    await cardsShow(phone, 'Fresh coffee, all day');

    await page.getByRole('button', { name: 'Reset' }).click();
    await see(phone.getByText('The demo has not started'));
    expect((await guest.login(settings)).status).toBe(403);
  });
});

test('the first run offers three ways in, until there is a config', async () => {
  const { page, publish } = await openConsole('/');
  await see(page.getByRole('heading', { name: 'Welcome to Confdesk' }));
  await review(page, 'welcome');
  await page.getByRole('button', { name: 'Show the code' }).click();
  await see(page.getByRole('tab', { name: 'Spring', exact: true }).and(page.locator(':focus')));
  for (const source of ['Zip or folder', 'Remote server', 'Snapshots']) {
    await page.getByRole('link', { name: source, exact: true }).click();
    await see(page.getByRole('dialog'));
    await page.goto('/');
  }
  await page.getByRole('link', { name: 'Start demo' }).click();
  await cardsShow(page, 'Up to date');
  await page.getByRole('button', { name: 'Reset' }).click();
  await see(page.getByRole('button', { name: 'Start demo' }));
  await page.goto('/');
  await see(page.getByRole('heading', { name: 'Welcome to Confdesk' }));
  await publish('app.yaml', 'a: 1');
  await seeNo(page.getByRole('heading', { name: 'Welcome to Confdesk' }));
});
