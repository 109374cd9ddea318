import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  cacheFolder,
  configPaths,
  eraOf,
  namingFolder,
  parseSdk,
  switchPaths,
} from '../../server/client/layouts/index.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { grpcApp, httpApp, letTimePass } from '../support/apps.ts';
import { nacosHttp } from '../support/http.ts';
import { author, keyNamed, md5, temporaryFolder } from '../support/server.ts';
import { expect, openConsole, review, see, seeNo, test } from './harness.ts';

async function openDoctor(options?: Parameters<typeof openConsole>[1]) {
  const opened = await openConsole('/', options);
  const section = opened.page.getByRole('region', { name: 'Doctor' });
  const finding = (hasText: string | RegExp) => section.getByRole('article').filter({ hasText });
  const press = (text: string | RegExp, name: string) => finding(text).getByRole('button', { name }).click();
  return {
    ...opened,
    section,
    finding,
    healthy: () => see(section.getByText('No findings.')),
    press,
    /** Waits for the finding to go, since the ones below it then move. */
    async settle(text: string | RegExp, name: string) {
      await press(text, name);
      await seeNo(finding(text));
    },
  };
}

test('failed lookups name their near match, and the fixes end them', async () => {
  const { page, server, publish, contentOf, finding, settle, section } = await openDoctor();
  await server.core.namespaces.create({ id: '7f3a-uuid', name: 'staging', description: '' });
  await Promise.all([
    publish('orders.yml', 'a: 1'),
    publish('billing.yaml', 'a: 1', 'public', 'SHOP'),
    publish('search.yaml', 'a: 1', 'dev'),
    publish('Users.yaml', 'a: 1'),
    publish('stock.yaml', 'a: 1', '7f3a-uuid'),
    publish('payments.yaml', 'a: 1'),
    publish('removed.yaml', 'back: true'),
    server.core.configs.edit(author, (editor) => editor.saveDraft(keyNamed('unfinished.yaml'), 'a: 1', '')),
    server.core.configs.publish(
      {
        ...keyNamed('canary.yaml'),
        content: 'a: 1',
        gray: { name: 'g', priority: 1, rule: labelIn(Label.app, ['x']) },
      },
      author,
    ),
  ]);
  await server.core.configs.remove(keyNamed('removed.yaml'), author);
  const app = httpApp(server, '<b>shop</b>');
  const names = ['orders', 'billing', 'search', 'users', 'paymnts', 'removed', 'unfinished', 'canary', 'nowhere'];
  for (const name of names) await app.read(`${name}.yaml`);
  await app.read('stock.yaml', { tenant: 'staging' });

  await section.getByRole('button', { name: 'Show 4 more' }).click();
  for (const sentence of [
    /<b>shop<\/b> #1 asked for orders\.yaml .* named orders\.yml/,
    /billing\.yaml .* in the group SHOP/,
    /search\.yaml .* in the namespace dev/,
    /users\.yaml .* Users\.yaml .* letter case/,
    /stock\.yaml .* must give its id, 7f3a-uuid/,
    /paymnts\.yaml .* closest is payments\.yaml/,
    /removed\.yaml .* was deleted/,
    /unfinished\.yaml .* only a draft/,
    /canary\.yaml .* only as a gray release/,
    /nowhere\.yaml .* does not exist/,
  ])
    await see(finding(sentence));
  await review(page, 'doctor-lookups');

  await settle('asked for orders.yaml', 'Copy it to that name');
  await settle('asked for removed.yaml', 'Bring it back');
  expect([contentOf('orders.yaml'), contentOf('removed.yaml')]).toEqual(['a: 1', 'back: true']);
  await settle('nowhere.yaml', 'Dismiss');
  await see(section.getByRole('button', { name: 'Show 1 dismissed' }));
  await finding('billing.yaml').getByRole('link', { name: 'Open the client' }).click();
  await see(page.getByRole('grid', { name: 'Wire log' }).getByText('billing.yaml'));
});

test('clients that do not listen, fall behind, loop or are held on a gray release are named', async () => {
  const { page, server, publish, finding, press, healthy, section } = await openDoctor();
  await Promise.all(['quiet', 'stale', 'behind', 'loop', 'gray'].map((name) => publish(`${name}.yaml`, 'v: 1')));
  const gray = { name: 'canary', priority: 1, rule: labelIn(Label.app, ['pilot']) };
  await server.core.configs.publish({ ...keyNamed('gray.yaml'), content: 'v: gray', gray }, author);

  const looper = httpApp(server, 'looper');
  const loop = setInterval(() => void looper.read('loop.yaml').catch(() => undefined), 20);
  await see(finding(/looper .* same content of loop\.yaml \d+ times/)).finally(() => clearInterval(loop));
  await looper.poll({ 'loop.yaml': 'v: 1' });

  const [reader, deaf, stuck, pilot] = await Promise.all(
    ['reader', 'deaf', 'stuck', 'pilot'].map((name) => grpcApp(server, name)),
  );
  await Promise.all([reader!.read('quiet.yaml'), reader!.read('stale.yaml'), pilot!.listen('gray.yaml', 'v: gray')]);
  await Promise.all([deaf!.listen('behind.yaml', 'v: 1'), stuck!.listen('behind.yaml', 'v: 1')]);
  await Promise.all([publish('stale.yaml', 'v: 2'), publish('behind.yaml', 'v: 2')]);
  await stuck!.read('behind.yaml');
  letTimePass(server, 31_000);
  await see(finding(/reader .* quiet\.yaml but never listened to it, so/));
  await see(finding(/reader .* stale\.yaml but never listened to it, and it has changed/));
  await see(finding(/deaf .* never fetched behind\.yaml after being notified/));
  await see(finding(/stuck .* but never reported the change/));
  await see(finding(/gray release canary of gray\.yaml holds pilot/));
  await seeNo(finding('looper'));

  await press('canary', 'Stop the gray release');
  await page.getByRole('dialog').getByRole('button', { name: 'Stop the gray release' }).click();
  await seeNo(section.getByText('canary'));
  await Promise.all([
    reader!.listen('quiet.yaml', 'v: 1'),
    reader!.listen('stale.yaml', 'v: 2'),
    pilot!.listen('gray.yaml', 'v: 1'),
  ]);
  await Promise.all([deaf!.listen('behind.yaml', 'v: 2'), stuck!.listen('behind.yaml', 'v: 2')]);
  await healthy();
});

test('broken content, refusals, faults, switches, overrides and an app without a config are named', async () => {
  const sdkHome = await temporaryFolder();
  const { page, server, api, finding, press, settle, healthy, section } = await openDoctor({ server: { sdkHome } });
  const call = nacosHttp(server);
  const publish = (content: string) =>
    call('POST', '/v1/cs/configs', { form: { dataId: 'app.json', group: 'DEFAULT_GROUP', content } });
  const readAsCorp = () => httpApp(server, '', { host: 'nacos.corp:8848', 'client-version': '' }).read('app.json');
  const sdk = parseSdk('java@2.5.1');
  const failover = configPaths(cacheFolder(sdkHome, sdk), sdk, server.address, keyNamed('app.json', '')).failover!;
  await mkdir(dirname(failover), { recursive: true });
  await writeFile(failover, '{}');
  await publish('{\n  "a": }');
  expect((await readAsCorp()).status).toBe(403);
  await call('GET', '/v1/cs/configs', { query: { dataId: 'app.json' } });
  await server.core.switches.set({ stopPush: true });
  await api.faults.add.mutate({ effect: { kind: 'drop-pushes' } });

  await see(finding(/app\.json .* not valid JSON at line 2/));
  await see(finding(/GET \/nacos\/v1\/cs\/configs from .* was refused: .*'group'/));
  await see(finding(`The failover file ${failover} overrides app.json`));
  await settle('host name nacos.corp', 'Allow this name');
  await settle('Stop-push is on', 'Back to normal');
  await settle('Injected faults', 'End them');
  await seeNo(finding(/nacos\.corp|Stop-push|Injected/));
  await press('The failover file', 'Disable');
  await page.getByRole('dialog').getByRole('button', { name: 'Disable' }).click();
  await seeNo(finding('The failover file'));
  await publish('{}');

  const app = await grpcApp(server, 'orders', { module: 'naming' });
  await app.connection.call('InstanceRequest', {
    type: 'registerInstance',
    serviceName: 'orders',
    groupName: 'DEFAULT_GROUP',
    instance: { ip: '10.0.0.1', port: 8080 },
  });
  letTimePass(server, 6 * 60_000);
  await see(section.getByText(/registered the service orders but never asked for a config/));
  await (await grpcApp(server, 'orders')).listen('app.json', '{}');
  await healthy();
  expect((await readAsCorp()).text).toBe('{}');
});

test('what keeps a change from a client, a broken gray release and each other switch are named', async () => {
  const sdkHome = await temporaryFolder();
  const { page, server, api, publish, finding, press, section } = await openDoctor({ server: { sdkHome } });
  await publish('app.yaml', 'v: 1');
  const [faulted, failing] = await Promise.all([grpcApp(server, 'faulted'), grpcApp(server, 'failing')]);
  await Promise.all([faulted.listen('app.yaml', 'v: 1'), failing.listen('app.yaml', 'v: 1')]);
  const form = { 'Listening-Configs': `app.yaml\x02DEFAULT_GROUP\x02${md5('v: 1')}\x01` };
  await nacosHttp(server)('POST', '/v1/cs/configs/listener', { form, headers: { 'client-appname': 'napping' } });
  await api.faults.add.mutate({ effect: { kind: 'drop-pushes' }, target: labelIn(Label.app, ['faulted']) });
  await publish('app.yaml', 'v: 2');
  await failing.read('');
  const beta = { dataId: 'app.yaml', group: 'DEFAULT_GROUP', content: 'v: [' };
  await nacosHttp(server)('POST', '/v1/cs/configs', { form: beta, headers: { betaIps: '10.0.0.9' } });
  const blacklist = { publishers: new Set(['10.0.0.7']), subscribers: new Set<string>() };
  await server.core.switches.set({ renewal: false, expiry: false, blacklist });
  const sdk = parseSdk('java@2.5.1');
  for (const path of switchPaths(namingFolder(cacheFolder(sdkHome, sdk), 'public'), eraOf(sdk))) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, '1');
  }
  letTimePass(server, 11_000);

  await section.getByRole('button', { name: 'Show 4 more' }).click();
  for (const sentence of [
    /faulted .* because of an injected fault/,
    /failing .* because requests are failing/,
    /napping .* had no request open/,
    /gray release beta of app\.yaml is not valid YAML/,
    /blacklist is on for 10\.0\.0\.7/,
    /Lease renewal is off/,
    /Expiry is off/,
  ])
    await see(finding(sentence));
  await press('takes instances from failover files', 'Turn off');
  await page.getByRole('dialog').getByRole('button', { name: 'Turn off' }).click();
  await seeNo(finding('takes instances from failover files'));
});

test('a healthy app, with its probes and a change, gives no finding', async () => {
  const { server, api, publish, healthy } = await openDoctor();
  await publish('orders.yaml', 'v: 1');
  const app = httpApp(server, 'orders');
  for (const dataId of ['orders', 'orders.yaml', 'orders-dev.yaml']) await app.read(dataId);
  const { answer } = await app.poll({ orders: null, 'orders.yaml': 'v: 1', 'orders-dev.yaml': null });
  await publish('orders.yaml', 'v: 2');
  await answer;
  await app.read('orders.yaml');
  await app.poll({ orders: null, 'orders.yaml': 'v: 2', 'orders-dev.yaml': null });
  letTimePass(server, 60_000);
  expect((await api.doctor.examine.query({ wait: true })).findings).toEqual([]);
  await healthy();
});
