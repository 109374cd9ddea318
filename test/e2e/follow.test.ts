import { teamServer } from '../follow/support.ts';
import { nacosHttp } from '../support/http.ts';
import { instanceAt, serviceNamed } from '../support/naming.ts';
import { author, keyNamed } from '../support/server.ts';
import { mavenProject } from '../tools/explain/support.ts';
import { expect, openConsole, retype, review, see, seeToast, test } from './harness.ts';

const orders = (url: string, level: string, pool = 20) =>
  `# Shared by everyone who runs the orders service\nspring:\n  datasource:\n    url: jdbc:mysql://${url}/shop\n    username: orders\n` +
  `    hikari:\n      maximum-pool-size: ${pool} # agreed with the DBA\n\nlogging:\n  level:\n    root: ${level}\n`;

test('following a remote, overriding keys in the editor, and going offline', async () => {
  const team = await teamServer();
  const { page, api, server } = await openConsole('/remotes', { server: { log: () => {} } });
  const http = nacosHttp(server);
  const served = async () =>
    (await http('GET', '/v1/cs/configs', { query: { dataId: 'orders.yaml', group: 'DEFAULT_GROUP', tenant: 'dev' } }))
      .text;
  await team.publish('orders.yaml', orders('db.team', 'INFO'), 'dev');
  for (const dataId of ['common.yaml', 'gateway.yaml', 'payments.yaml', 'stock.yaml'])
    await team.publish(dataId, 'a: 1\n', 'dev');
  team.server.core.registry.openSession({ address: '' }).publish(serviceNamed('payments', 'dev'), [instanceAt(8080)]);
  await server.core.configs.publish({ ...keyNamed('common.yaml', 'dev'), content: 'a: 0\n' }, author);
  await api.remotes.add.mutate({ name: 'team', address: team.relay.address });

  await page.getByRole('switch', { name: 'Follow' }).click();
  await see(page.getByRole('checkbox', { name: /common\.yaml/ }));
  await review(page, 'follow-start');
  await page.getByRole('dialog').getByRole('button', { name: 'Follow' }).click();
  await page.getByRole('button', { name: 'Record everything now' }).click();
  await seeToast(page, 'Configs: 5, services: 1');

  await page.getByRole('option', { name: /orders\.yaml/ }).click();
  const editor = page.getByRole('textbox', { name: 'orders.yaml' });
  await see(editor.getByText('db.team'));
  await retype(editor, orders('localhost', 'DEBUG'));
  // A publish during the edit is taken in, and does not become an override.
  await team.publish('orders.yaml', orders('db.team', 'INFO', 30), 'dev');
  await see(editor.getByText('maximum-pool-size: 30'));
  await page.getByRole('button', { name: 'Save override' }).click();
  await see(page.getByRole('link', { name: '2 overrides' }));
  await team.publish('orders.yaml', orders('db.team', 'WARN', 40), 'dev');
  await see(page.getByRole('row', { name: /logging\.level\.root.*DEBUG WARN Team changed/ }));
  expect(await served()).toBe(orders('localhost', 'DEBUG', 40));
  await review(page, 'follow');

  await page.getByRole('switch', { name: 'logging.level.root' }).click();
  await expect.poll(served).toBe(orders('localhost', 'WARN', 40));

  team.relay.set('cut');
  await see(page.getByText(/team cannot be reached/));
  await review(page, 'follow-offline');
  await page.getByRole('link', { name: 'Services' }).click();
  await see(page.getByRole('row', { name: /8080.*Was healthy.*Recording/ }));
  await review(page, 'follow-services');
  await page.getByText('Mine', { exact: true }).click();
  await see(page.getByText('Apps here get only this desk’s instances.'));

  const project = await mavenProject({
    'bootstrap.yml':
      'spring.application.name: orders\nspring.cloud.nacos.config: {file-extension: yaml, namespace: dev}',
  });
  team.relay.set('open');
  await expect.poll(async () => (await api.follow.status.query())?.state).toBe('live');
  await page.goto(new URL(`/explain?folder=${encodeURIComponent(project)}`, page.url()).href);
  await see(page.getByText('spring.datasource.url in orders.yaml is your override; the team has jdbc:mysql://db.team'));
  await page.getByRole('row', { name: /spring\.datasource\.url/ }).click();
  await page.getByRole('region', { name: 'Why this value' }).getByRole('link', { name: 'orders.yaml' }).click();
  await see(page.getByText('Apps on this machine get this config from team.'));
});
