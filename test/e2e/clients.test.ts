import { Label, labelIn } from '../../server/model/label-rule.ts';
import { grpcApp, httpApp } from '../support/apps.ts';
import { md5 } from '../support/server.ts';
import { expect, openConsole, review, see, seeNo, test } from './harness.ts';

test('clients appear with what they hold, their poll and their wire log, and one can be given a fault', async () => {
  const { page, server, publish } = await openConsole('/clients');
  await see(page.getByText('No client has connected yet'));
  await Promise.all([publish('orders.yaml', 'v: 1'), publish('db.properties', 'a=1')]);
  const shop = httpApp(server, 'shop');
  await shop.read('orders.yaml');
  await Promise.all([1, 2].map(() => shop.poll({ 'orders.yaml': 'v: 1', 'orders-dev.yaml': null })));
  const billing = await grpcApp(server, 'billing');
  await billing.listen('db.properties', 'a=1');
  await publish('db.properties', 'a=2');

  const row = (hasText: string) => page.getByRole('grid', { name: 'Clients' }).getByRole('row').filter({ hasText });
  await see(
    row('shop').filter({ hasText: /2 processes.*java 1\.4\.8.*HTTP.*1 up to date, 1 not found.*Poll held, \d+ s/ }),
  );
  await row('billing').getByText('Behind on 1 of 1').click();
  const held = page.getByRole('grid', { name: 'Configs' }).getByRole('row').filter({ hasText: 'db.properties' });
  await see(
    held.filter({ hasText: md5('a=1').slice(0, 8) + md5('a=2').slice(0, 8) }).getByText('Notified, has not fetched'),
  );
  await review(page, 'clients');

  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Nickname').fill('Left terminal');
  await page.keyboard.press('Enter');
  await row('Left terminal').getByRole('button', { name: 'Inject a fault' }).click();
  await page.getByRole('dialog').getByLabel('Fault').selectOption('Answer with an error');
  await review(page, 'fault-dialog');
  await page.getByRole('button', { name: 'Inject', exact: true }).click();
  await see(page.getByRole('contentinfo').getByText('1 fault'));
  expect([(await billing.read('db.properties')).body.errorCode, (await shop.read('orders.yaml')).status]).toEqual([
    500, 200,
  ]);

  await row('shop').getByText('java 1.4.8').click();
  await page.getByRole('tab', { name: 'Wire log' }).click();
  await page.getByRole('grid', { name: 'Wire log' }).getByText('Waiting').first().click();
  await see(page.getByRole('listitem').filter({ hasText: 'orders.yaml' }).getByText(md5('v: 1').slice(0, 8)));
  await page.getByRole('button', { name: 'Copy as curl' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^curl .*Listening-Configs=orders\.yaml%02/);
  await page.setViewportSize({ width: 1024, height: 700 });
  await review(page, 'clients-log');

  billing.connection.close();
  await page.getByRole('button', { name: 'Forget those that left' }).click();
  await seeNo(row('Left terminal'));
});

test('a simulated client is listed like a real one, shows its own state, and can be asked', async () => {
  const { page, api, publish } = await openConsole('/clients');
  await publish('orders.yaml', 'greeting: hello');
  await api.simulator.start.mutate({ name: 'demo', keys: [{ dataId: 'orders.yaml' }] });
  await page
    .getByRole('row', { name: /demo.*simulated.*1 config, up to date/ })
    .getByText('HTTP')
    .click();
  await page.getByRole('tab', { name: 'Simulator' }).click();
  await see(page.getByRole('tabpanel').getByText('greeting: hello'));
  await review(page, 'clients-simulated');

  await api.simulator.start.mutate({ name: 'asked', protocol: 'grpc', keys: [{ dataId: 'orders.yaml' }] });
  await page
    .getByRole('row', { name: /asked.*up to date/ })
    .getByText('gRPC')
    .click();
  await api.faults.add.mutate({ effect: { kind: 'status', status: 500 }, target: labelIn(Label.id, ['sim:asked']) });
  await publish('orders.yaml', 'greeting: changed');
  await page.getByRole('tab', { name: 'Configs' }).click();
  await page.getByRole('button', { name: 'Ask the client about orders.yaml' }).click();
  await see(page.getByRole('dialog').getByText('greeting: hello'));
  await see(page.getByRole('dialog').getByText('greeting: changed'));
  await review(page, 'clients-ask');
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Simulated', exact: true }).check();
  await seeNo(page.getByRole('tab', { name: 'Wire log' }));
  await see(page.getByText('demo', { exact: true }));
});

test('a push shows each step, and who is behind and why, until all have received it', async () => {
  const { page, server, api, publish } = await openConsole('/pushes');
  await see(page.getByText('Nothing has been published'));
  await publish('orders.yaml', 'v: 1');
  await see(page.getByText('No client was known to listen'));
  const apps = await Promise.all(['web', 'worker', 'batch', 'cut-off'].map((name) => grpcApp(server, name)));
  for (const app of apps) await app.listen('orders.yaml', 'v: 1');
  await api.faults.add.mutate({ effect: { kind: 'drop-pushes' }, target: labelIn(Label.app, ['cut-off']) });
  await publish('orders.yaml', 'v: 2');
  for (const app of apps.slice(0, 3)) await app.read('orders.yaml');
  for (const app of apps.slice(0, 2)) await app.listen('orders.yaml', 'v: 2');

  const lane = (hasText: string) => page.getByRole('grid', { name: 'Waterfall' }).getByRole('row').filter({ hasText });
  await see(page.getByText('2 of 4 received'));
  await see(lane('batch').getByText('Fetched, has not reported'));
  await see(lane('cut-off').getByText('An injected fault got in the way'));
  const times = lane('web').getByText(/\d m?s$/);
  await expect.poll(() => times.count()).toBe(3);
  await see(page.getByRole('img', { name: /Clients by time until received; .*client/ }));
  await review(page, 'pushes');

  for (const app of apps.slice(2)) await app.listen('orders.yaml', 'v: 2');
  await see(page.getByText('4 of 4 received'));
  await seeNo(page.getByRole('list', { name: 'Not received' }));
});

test('faults, rate limits and the ports are worked from Switches', async () => {
  const { page, server, publish } = await openConsole('/switches');
  await publish('app.yaml', 'v: 1');
  const app = httpApp(server, 'shop');
  await page.getByRole('button', { name: 'Inject a fault' }).click();
  await page.getByRole('dialog').getByLabel('Fault').selectOption('Reset connections');
  await page.getByRole('dialog').getByLabel('For').selectOption('One app');
  await page.getByLabel('App name').fill('shop');
  await page.keyboard.press('Enter');
  await seeNo(page.getByRole('dialog'));
  await page.getByLabel('Requests a second').fill('0');
  await page.keyboard.press('Enter');
  await see(page.getByRole('contentinfo').getByText('2 faults'));
  await expect(app.read('app.yaml')).rejects.toThrow(/ECONNRESET|hang up/);
  await page.getByText('0 requests a second').scrollIntoViewIfNeeded();
  await review(page, 'faults');

  await page.getByRole('button', { name: 'End: Reset connections' }).click();
  await see(page.getByText('No fault is active.'));
  expect((await app.read('app.yaml')).status).toBe(503);
  await page.getByRole('button', { name: 'Lift the limit' }).click();
  await seeNo(page.getByRole('contentinfo').getByText('fault'));
  expect((await app.read('app.yaml')).status).toBe(200);
  await page.getByRole('switch', { name: 'Protocol ports' }).click();
  await expect.poll(() => app.read('app.yaml').catch((error) => error.code)).toBe('ECONNREFUSED');
});
