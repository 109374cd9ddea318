import { join } from 'node:path';
import { stubServer } from '../client/support.ts';
import { httpApp } from '../support/apps.ts';
import { folderOf } from '../support/server.ts';
import { connectClient, mavenProject, publishAll, repositoryModule } from '../tools/explain/support.ts';
import { editorOf } from './configs-page.ts';
import { expect, openConsole, review, retype, see, seeNo, test } from './harness.ts';

const files = {
  'bootstrap.yml': [
    'spring.application.name: orders',
    'spring.cloud.nacos.config:',
    '  file-extension: yaml',
    '  shared-configs: [common.yaml, legacy.conf]',
  ].join('\n'),
  'application.yml': 'server.port: 8080\nshop: {greeting: local, id: "${random.uuid}", tags: [a, b]}',
};
const configs = {
  'common.yaml': 'db.url: jdbc:mysql://${DB_HOST:localhost}/orders\nshop.greeting: common',
  'legacy.conf': 'a=1',
  'orders.yaml': 'shop: {greeting: hello, tags: [c], limit: 5}',
  'orders-dev.yaml': 'shop.greeting: <b>hello dev</b>',
};

test('a project is explained, follows publishes, and previews a draft', async () => {
  const { page, server } = await openConsole('/explain', { browser: { viewport: { width: 1024, height: 720 } } });
  await publishAll(server, configs);
  await review(page, 'explain-empty');

  await page.getByRole('button', { name: 'Choose an app' }).click();
  await page.getByLabel('Folder', { exact: true }).fill(await mavenProject(files));
  await page.getByLabel('Overrides').fill('DB_HOST=db\n--server.port=9090\n');
  await review(page, 'explain-setup');
  await page.getByRole('button', { name: 'Explain', exact: true }).click();
  await see(page.getByText('jdbc:mysql://db/orders'));
  await see(page.getByText('Spring has no parser for "conf"'));

  await page.getByLabel('Spring profiles').fill('dev');
  await page.getByRole('row', { name: /shop\.greeting <b>hello dev/ }).click();
  const why = page.getByRole('region', { name: 'Why this value' });
  await expect.poll(() => why.getByRole('listitem').count()).toBe(4);
  await review(page, 'explain');

  await page.reload();
  await publishAll(server, { 'orders-dev.yaml': 'shop.greeting: pushed' });
  await see(why.getByRole('heading', { name: 'shop.greeting = pushed' }));
  await page.getByRole('option', { name: /common\.yaml/ }).click();
  await seeNo(page.getByRole('row', { name: /server\.port/ }));

  await why.getByRole('link', { name: 'orders.yaml' }).click();
  await page.getByRole('tab', { name: 'Refresh' }).click();
  await see(page.getByText('No unpublished edit'));
  await retype(editorOf(page), 'shop: {greeting: hidden, tags: [c], limit: 6}');
  await see(page.getByText('reports 1 changed key.'));
  const effects = page.getByRole('region', { name: 'shop.limit' }).getByRole('definition');
  await expect.poll(() => effects.allInnerTexts()).toEqual(['keeps "5"', 'gets "6"', 'gets "6"']);
  await see(page.getByRole('region', { name: 'shop.greeting' }).getByText(/No effect: .*orders-dev\.yaml/));
  await review(page, 'explain-refresh');
});

test('a repository is one table, and the publish dialog says which of its apps an edit reaches', async () => {
  const importing = (dataId: string) => `spring.config.import: nacos:common.yaml,optional:nacos:${dataId}`;
  const root = await folderOf({
    ...repositoryModule('orders', { 'application.yml': importing('orders.yaml'), 'application-dev.yml': 'limit: 9' }),
    ...repositoryModule('users', { 'application.yml': `${importing('users.yaml')}\nurl: \${db.host}` }),
  });
  const { page, server } = await openConsole(`/explain?folder=${encodeURIComponent(root)}`, {
    browser: { viewport: { width: 1024, height: 720 } },
  });
  await publishAll(server, { 'common.yaml': 'first: 1\nlimit: 5', 'orders.yaml': 'a: 1', 'admin/users.yaml': 'a: 2' });
  await see(page.getByRole('row', { name: /users.*Problem.*it is in the group admin.*db\.host/ }));
  await review(page, 'explain-repository');

  await page
    .getByRole('row', { name: /orders dev Sound/ })
    .getByRole('button')
    .click();
  await page.getByRole('option', { name: /common\.yaml/ }).click();
  await page.getByRole('link', { name: 'Open config' }).click();
  await retype(editorOf(page), 'first: 1\nlimit: 6');
  await page.getByRole('button', { name: /^Publish/ }).click();
  await see(page.getByText('users gets limit.'));
  await see(page.getByText('No value changes in orders (dev). For limit, application-dev.yml wins.'));
  await review(page, 'explain-reach');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Why this value?' }).click();
  await see(page.getByRole('heading', { name: 'limit = 9' }));
  const propertySources = [{ name: 'commandLineArgs', properties: { limit: { value: '7' }, first: { value: 1 } } }];
  const { address } = await stubServer((_, response) => void response.end(JSON.stringify({ propertySources })));
  await page.getByRole('button', { name: 'orders', exact: true }).click();
  await page.getByLabel('Running app').fill(address);
  await page.keyboard.press('Enter');
  await see(page.getByText('The running app has "7", from commandLineArgs.'));
  await review(page, 'explain-running');
  await page.getByRole('button', { name: 'All apps' }).click();
  await see(page.getByRole('row', { name: /users.*Problem/ }));
});

test("a client's row leads to the keys that it holds", async () => {
  const { page, server } = await openConsole('/clients');
  await publishAll(server, { 'worker.json': '{"pool": {"size": 4}}' });
  connectClient(server, ['worker.json'], { sdk: 'go' });
  await see(page.getByRole('button', { name: 'Why this value?' }));
  await review(page, 'explain-client-row');
  await page.getByRole('button', { name: 'Why this value?' }).click();
  await see(page.getByRole('row', { name: /pool\.size 4 worker\.json/ }));
  await review(page, 'explain-client');
});

test('a finding leads to the keys of its client', async () => {
  const { page, server } = await openConsole('/');
  await publishAll(server, { 'base.yaml': 'limit: 1', 'SHOP/billing.yaml': 'a: 1' });
  const app = httpApp(server, 'shop');
  for (const dataId of ['base.yaml', 'billing.yaml']) await app.read(dataId);
  await page
    .getByRole('article')
    .filter({ hasText: 'billing.yaml' })
    .getByRole('link', { name: 'Why this value?' })
    .click();
  await see(page.getByRole('option', { name: /billing\.yaml.*Missing/s, selected: true }));
});

test('a link to a project offers its apps, and a form shows a version that loads nothing', async () => {
  const root = await folderOf(
    Object.fromEntries(
      ['orders', 'users'].map((name) => [`${name}/src/main/resources/application.yml`, `app: ${name}-value`]),
    ),
  );
  const { page } = await openConsole(`/explain?folder=${encodeURIComponent(root)}`);
  await page.getByRole('button', { name: 'users' }).click();
  await see(page.getByText('users-value'));
  await expect.poll(() => new URL(page.url()).searchParams.get('folder')).toBe(join(root, 'users'));

  await page.getByRole('button', { name: 'users' }).click();
  await page.getByLabel('Folder', { exact: true }).fill(join(root, 'absent'));
  await page.keyboard.press('Enter');
  await see(page.getByText('is not a folder that can be read'));

  await page.getByRole('button', { name: 'Change the app' }).click();
  await page.getByRole('radio', { name: 'Form' }).click();
  await page.getByLabel('Application name').fill('orders');
  await page.getByLabel('Spring Cloud Alibaba').selectOption('2025.0.0.0');
  await page.getByRole('button', { name: 'Explain', exact: true }).click();
  await see(page.getByRole('alert').getByText('ignores bootstrap mode'));
  await review(page, 'explain-loads-nothing');
});
