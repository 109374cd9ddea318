import { onTestFinished } from 'vitest';
import { BoltClient } from '../support/bolt.ts';
import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { probeTarget, serviceNamed } from '../support/naming.ts';
import { expect, openConsole, review, see, seeNo, test } from './harness.ts';

const orders = serviceNamed('orders');

test('instances appear live, and are taken offline, weighted and added by hand', async () => {
  const { page, server } = await openConsole('/services', { browser: { viewport: { width: 1024, height: 720 } } });
  const told = () => server.core.registry.services.view(orders, { address: '' }).instances;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await see(page.getByText('No services yet'));

  const query = { serviceName: 'orders', ip: '127.0.0.1', port: 8081 };
  const headers = { app: 'orders', 'client-version': '1.4.8' };
  const metadata =
    'version=2.1,note=<b>text</b>,preserved.heart.beat.timeout=600000,preserved.ip.delete.timeout=600000';
  await nacosHttp(server)('POST', '/v1/ns/instance', { query: { ...query, metadata }, headers });
  await nacosHttp(server)('PUT', '/v1/ns/instance/beat', { query, headers });
  await see(page.getByText('<b>text</b>'));
  const shop = await grpcConnection(server, { labels: { AppName: 'shop' } });
  for (const serviceName of ['orders', 'payment'])
    await shop.call('SubscribeServiceRequest', { serviceName, subscribe: true });
  await see(page.getByRole('option', { name: /payment.*Not registered/ }));

  await button('Edit weight').click();
  await page.getByRole('spinbutton', { name: 'Weight' }).fill('2.5');
  await page.keyboard.press('Enter');
  await expect.poll(told).toMatchObject([{ weight: 2.5 }]);
  await button('Take offline').click();
  await see(page.getByRole('gridcell', { name: 'Offline' }));
  expect(told()).toEqual([]);

  const { port } = await probeTarget();
  await button('Add a static instance').click();
  await page.getByLabel('Port').fill(String(port));
  await page.getByRole('textbox', { name: 'Cluster' }).fill('two words');
  await button('Add').click();
  await see(page.getByText(/A cluster name is/));
  await page.getByRole('textbox', { name: 'Cluster' }).fill('east');
  await button('Add').click();
  await see(page.getByRole('gridcell', { name: 'Static' }));
  expect(told()).toMatchObject([{ port, cluster: 'east', ephemeral: false }]);
  await review(page, 'services');

  await page.getByRole('gridcell', { name: 'Static' }).click();
  await button(`Actions for 127.0.0.1:${port}`).click();
  await page.getByRole('menuitem', { name: 'Remove', exact: true }).click();
  await seeNo(page.getByRole('gridcell', { name: 'Static' }));
  await page.getByRole('tab', { name: /Subscribers/ }).click();
  await see(page.getByRole('row', { name: /shop.*Up to date/ }));
  await review(page, 'services-subscribers');
});

test('undoing the removal of a static instance brings back its own weight, under the edited one', async () => {
  const { page, server, api } = await openConsole('/services');
  const weights = () =>
    server.core.registry.services.view(orders, { address: '' }).instances.map(({ weight }) => weight);
  const target = { key: orders, ip: '127.0.0.1', port: (await probeTarget()).port };
  const choose = async (name: string) => {
    await page.getByRole('button', { name: `Actions for 127.0.0.1:${target.port}` }).click();
    await page.getByRole('menuitem', { name, exact: true }).click();
  };
  await api.services.addStatic.mutate({ ...target, cluster: 'east', weight: 3, metadata: '' });
  await api.services.edit.mutate({ ...target, edits: { weight: 7 } });
  await see(page.getByRole('gridcell', { name: '7', exact: true }));

  await choose('Remove');
  await seeNo(page.getByRole('gridcell', { name: 'Static' }));
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(weights).toEqual([7]);
  await choose('Discard edits');
  await expect.poll(weights).toEqual([3]);
});

test('switches take effect and show in the status bar', async () => {
  const { page, server } = await openConsole('/switches', { server: { sofaPort: 0 } });
  const { switches } = server.core;
  await page.getByRole('switch', { name: 'Stop pushes' }).click();
  await see(page.getByRole('link', { name: 'Pushes stopped' }));

  const address = page.getByLabel('IP address');
  await address.fill('127.0.0');
  await address.press('Enter');
  await see(page.getByText(/is not a whole IP address/));
  await address.fill('127.0.0.2');
  await address.press('Enter');
  await switches.set({ renewal: false });
  await see(page.getByRole('link', { name: 'Blacklist on' }));
  await see(page.getByRole('switch', { name: 'Renew leases on heartbeats', checked: false }));
  expect(switches.active()).toEqual(['stopPush', 'blacklist', 'renewal']);
  await review(page, 'switches');

  await page.getByRole('button', { name: 'Take 127.0.0.2 off the blacklist' }).click();
  await seeNo(page.getByRole('link', { name: 'Blacklist on' }));
  await see(page.getByText(/stopPushDataSwitch/));
  await page.getByRole('switch', { name: /^Serve on/ }).click();
  await seeNo(page.getByText(/stopPushDataSwitch/));
  await expect(fetch(`http://127.0.0.1:${server.sofaPort}/digest/pushSwitch`)).rejects.toThrow();
});

test('a provide-data record is set for the app that watches it, and its removal is undone', async () => {
  const { page, server } = await openConsole('/switches', { server: { sofaPort: 0 } });
  const app = new BoltClient(server.sofaPort!);
  onTestFinished(() => app.close());
  const pushed = () => app.latest.get('c')?.dataBox;
  await app.register('Configurator', 'c', 'limits', { appName: 'shop' });
  await see(page.getByRole('link', { name: 'shop #1' }));
  await see(page.getByText('Not set'));

  await page.getByRole('button', { name: 'Edit limits' }).click();
  await page.getByLabel('Data', { exact: true }).fill('qps=<b>5</b>');
  await review(page, 'provide-data-edit');
  await page.getByRole('button', { name: 'Save and push' }).click();
  await expect.poll(pushed).toEqual({ data: 'qps=<b>5</b>' });
  await page.getByLabel('Find a record').fill('lim');
  await page.getByRole('link', { name: 'shop #1' }).scrollIntoViewIfNeeded();
  await review(page, 'provide-data');

  await page.getByRole('button', { name: 'Remove limits' }).click();
  await expect.poll(pushed).toBeNull();
  await see(page.getByText('Removed limits'));
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect.poll(pushed).toEqual({ data: 'qps=<b>5</b>' });
});
