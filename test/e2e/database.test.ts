import { onTestFinished } from 'vitest';
import { hasMariaDb, startMariaDb } from '../support/mariadb.ts';
import { newDatabase, startNode } from '../support/nodes.ts';
import { temporaryFolder } from '../support/server.ts';
import { expect, openConsole, review, see, seeNo, test } from './harness.ts';

test.skipIf(!hasMariaDb)('a database chosen in Settings is shared with other nodes from the next start', async () => {
  const db = await startMariaDb();
  onTestFinished(() => db.stop());
  const url = (await newDatabase(db)).url();
  const dataDir = await temporaryFolder();

  const before = await openConsole('/settings', { server: { dataDir } });
  const choose = async (typed: string) => {
    await before.page.getByLabel('MySQL URL').fill(typed);
    await before.page.getByRole('button', { name: 'Use MySQL' }).click();
  };
  await choose(url.replace('root', 'root:wrong'));
  await see(before.page.getByText('it refused the user or the password'));
  await choose(url);
  const notice = before.page.getByText('From the next start it is in MySQL');
  await notice.scrollIntoViewIfNeeded();
  await review(before.page, 'storage-choice');
  await before.server.close();

  const { page, contentOf } = await openConsole('/', { server: { dataDir, log: () => undefined } });
  const other = await startNode(url);
  await expect.poll(() => page.getByText('Up', { exact: true }).count()).toBe(2);
  await see(page.getByText('This node', { exact: true }));
  await review(page, 'overview-nodes');

  const key = { namespace: 'public', group: 'DEFAULT_GROUP', dataId: 'shop.yaml' };
  await other.core.configs.publish({ ...key, content: 'discount: 10' }, { via: 'test' });
  await page.goto('/configs');
  await page.getByText('shop.yaml').first().click();
  await see(page.getByText('discount: 10'));
  expect(contentOf('shop.yaml')).toBe('discount: 10');

  await other.close();
  await page.goto('/');
  await see(page.getByText('This node', { exact: true }));
  await seeNo(page.getByText('Up', { exact: true }).nth(1));
  await db.stop();
  await see(page.getByText('cannot be used'));
  await review(page, 'database-away');
});
