import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { openCore } from '../support/core.ts';
import { temporaryFolder } from '../support/server.ts';
import { button } from './configs-page.ts';
import { expect, openConsole, review, see, test } from './harness.ts';

test('Overview says that the data folder is gone, and saves what the server holds', async () => {
  const dataDir = join(await temporaryFolder(), 'data');
  const { page, publish } = await openConsole('/', { server: { dataDir, log: () => undefined } });
  await publish('a', 'acknowledged');
  await rm(dataDir, { recursive: true });
  await see(page.getByText('was deleted, moved or replaced'));
  await button(page, 'Save').click();
  await see(page.getByText(`Saved in ${dataDir}-rescued.`));
  await review(page, 'lost-folder');
  expect((await openCore({ dataDir: `${dataDir}-rescued` })).contents()).toEqual({ a: 'acknowledged' });
});
