import { describe } from 'vitest';
import { readRunningServer } from '../../server/data-folder.ts';
import { occupyPort } from '../cli/support.ts';
import { rendererDir } from '../console/test-server.ts';
import { bridgeIp, containerLan, fromGuest, serveOn, testLan } from '../sharing/support.ts';
import { nacosHttp } from '../support/http.ts';
import { canMakeLan, guestIp, hostIp } from '../support/lan.ts';
import { temporaryFolder, testServer } from '../support/server.ts';
import { expect, failOnPageErrors, openBrowser, openConsole, review, see, seeNo, seeToast, test } from './harness.ts';

describe.skipIf(!canMakeLan)('on a network', () => {
  test('sharing is switched on, gives out a link and an account, and ends from the status bar', async () => {
    const lan = await testLan();
    const server = await serveOn(lan);
    await server.publish('team', 'app', 'a=1');
    const page = await openBrowser({ viewport: { width: 1024, height: 800 } });
    failOnPageErrors(page);
    await page.goto(`${server.consoleUrl}/settings?section=sharing${new URL(server.printed.consoleLink).hash}`);
    const section = page.getByRole('region', { name: 'Sharing' });
    await see(section.getByText('None yet'));
    await review(page, 'sharing-off');

    await section.getByRole('switch', { name: 'Share on this network' }).click();
    await see(section.getByRole('img', { name: 'QR code of the link' }));
    await section.getByRole('button', { name: 'Add account' }).click();
    await section.getByRole('checkbox', { name: 'team' }).check();
    await review(page, 'sharing-new-account');
    await section.getByRole('button', { name: 'Create' }).click();
    await see(section.getByRole('status').locator('button:focus'));
    const shown = await section.getByText('password=').innerText();
    const settings = Object.fromEntries(shown.split('\n').map((line) => line.split('=')));
    expect(settings).toMatchObject({ serverAddr: `${hostIp}:8848`, namespace: 'team', username: 'guest' });

    const guest = await fromGuest(lan);
    await guest.login({ ...settings, password: 'mistyped' });
    await see(section.getByText(`${guestIp} sent a wrong password`));
    await review(page, 'sharing-on');
    expect((await guest.login(settings)).status).toBe(200);
    await seeNo(section.getByText('Turned away'));

    const link = new URL(await section.getByText(`http://${hostIp}`).innerText());
    const phone = await openBrowser({ viewport: { width: 390, height: 800 } });
    failOnPageErrors(phone);
    await server.api.demo.start.mutate({ language: 'en' });
    await phone.goto(`http://127.0.0.1:${await lan.guest.relay(link.hostname, Number(link.port))}/${link.hash}`);
    await see(phone.getByRole('article'));

    await section.getByRole('button', { name: 'Remove guest' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await see(section.getByText('None yet'));
    await page.getByRole('button', { name: 'End sharing' }).click();
    await seeNo(page.getByText(`Shared at ${hostIp}:8848`));
    expect(await lan.guest.probe(hostIp, 8848)).toBe('ECONNREFUSED');
  });

  test('containers are trusted with one switch, which the status bar shows and ends', async () => {
    const lan = await containerLan();
    const server = await serveOn(lan);
    const page = await openBrowser({ viewport: { width: 1024, height: 800 } });
    failOnPageErrors(page);
    await page.goto(`${server.consoleUrl}/settings?section=sharing${new URL(server.printed.consoleLink).hash}`);
    await see(page.getByText('172.17.0.0/24'));
    await page.getByRole('switch', { name: 'Trust containers' }).click();
    await see(page.getByRole('contentinfo').getByText('Trusting containers'));
    expect([await lan.guest.probe(bridgeIp, 8848), await lan.guest.probe(hostIp, 8848)]).toEqual([
      'open',
      'ECONNREFUSED',
    ]);

    await page.getByRole('textbox', { name: 'Context path' }).fill('config/');
    await page.getByRole('button', { name: 'Serve', exact: true }).click();
    await see(page.getByRole('button', { name: 'Remove /config' }));
    await review(page, 'sharing-containers');
    await page.getByRole('button', { name: 'End sharing' }).click();
    await seeNo(page.getByText('Trusting containers'));
    expect(await lan.guest.probe(bridgeIp, 8848)).toBe('ECONNREFUSED');
  });
});

test('a link to the Nacos port’s page leads to the console, signed out', async () => {
  const server = await testServer({ rendererDir });
  const page = await openBrowser();
  await page.setContent(`<a href="http://${server.address}/nacos/index.html#/login">Nacos</a>`);
  await page.getByRole('link').click();
  await page.waitForURL(({ origin }) => origin === server.consoleUrl);
  expect(page.url()).not.toContain('code=');
});

test('a taken port is changed in Settings, and the choice lasts until a port is given', async () => {
  const [dataDir, taken] = [await temporaryFolder(), await occupyPort()];
  const options = { dataDir, defaultPort: taken, consolePort: 0 };
  const { page, server } = await openConsole('/settings', { server: { ...options, onPortTaken: 'keep-console' } });
  await see(page.getByRole('alert').getByText(`Port ${taken} is taken`));
  await review(page, 'settings-port-taken');
  const choose = async (port: number) => {
    await page.getByLabel('Nacos port').fill(String(port));
    await page.getByRole('button', { name: 'Use this port' }).click();
  };

  const vacated = await testServer();
  const { port } = vacated;
  await vacated.close();
  await choose(port);
  await seeToast(page, `Apps now connect to port ${port}`);
  expect([server.address, (await readRunningServer(dataDir))!.port]).toEqual([`127.0.0.1:${port}`, port]);

  await seeNo(page.getByText(`Port ${taken} is taken`));
  await choose(taken);
  await see(page.getByRole('alert').getByText(`Port ${taken} is taken`));
  expect((await nacosHttp({ port })('GET', '/v1/cs/health')).text).toBe('UP');

  await server.close();
  const again = await testServer(options);
  expect(again.port).toBe(port);
  await again.close();
  await expect(testServer({ ...options, port: taken })).rejects.toThrow(`Port ${taken} is taken`);
});
