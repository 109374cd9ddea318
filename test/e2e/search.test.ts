import { httpApp } from '../support/apps.ts';
import { author, keyNamed } from '../support/server.ts';
import { openConsole, retype, review, see, test } from './harness.ts';

test('the palette keeps an Enter that comes before its results', async () => {
  const { page, publish } = await openConsole();
  await Promise.all([publish('my-app.yaml', 'other: 1'), publish('app.yaml', 'wanted: 1')]);
  let answer: () => void = () => undefined;
  const asked = new Promise<void>((resolve) => (answer = resolve));
  await page.route('**/configs.find*', (route) => asked.then(() => route.continue()));
  await page.keyboard.press('ControlOrMeta+k');
  await see(page.getByRole('dialog'));
  await page.keyboard.type('app.yaml');
  await page.keyboard.press('Enter');
  answer();
  await see(page.getByRole('textbox', { name: 'Content' }).getByText('wanted: 1'));
});

test('a search leads to its matches in another namespace', async () => {
  const { page, publish } = await openConsole('/configs');
  await Promise.all([
    publish('app.yaml', 'a: 1'),
    publish('cache.yaml', 'host: redis', 'dev'),
    publish('b', '1', 'dev'),
  ]);
  await see(page.getByText('app.yaml'));
  await page.getByRole('searchbox').fill('redis');
  await see(page.getByRole('link', { name: 'dev (1)' }));
  await review(page, 'search-elsewhere');
  await page.getByRole('link', { name: 'dev (1)' }).click();
  await see(page.getByText('host: redis'));
});

test('the publish dialog says whom stopped pushes miss, and the history names the source of a rollback', async () => {
  const { page, server, publish } = await openConsole(
    '/configs?namespace=public&group=DEFAULT_GROUP&dataId=app.yaml&panel=history',
  );
  const [key, { configs, hub }] = [keyNamed('app.yaml'), server.core];
  for (const content of ['v: 1', 'v: 2']) await publish('app.yaml', content);
  await configs.restore(key, configs.history(key)[1]!.id, author);
  await see(page.getByText('Rolled back to v1'));

  const shop = httpApp(server, 'shop');
  for (let processes = 0; processes < 2; processes++) await shop.poll({ 'app.yaml': 'v: 1' });
  hub.setPaused(true);
  await retype(page.getByRole('textbox', { name: 'Content' }), 'v: 3');
  await page.getByRole('button', { name: /^Publish/ }).click();
  for (const text of ['Reaches 0 of 2 listeners', 'Pushes are stopped: 2', 'all 2 look-alike processes']) {
    await see(page.getByRole('dialog').getByText(text));
  }
  await review(page, 'publish-stopped');
});
