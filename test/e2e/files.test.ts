import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/server.ts';
import { namingJson, switchName, writeDatedFiles } from '../tools/local-files/support.ts';
import { expect, openConsole, retype, review, see, seeNo, seeToast, test } from './harness.ts';

async function open(path: string, files: Record<string, string> = {}) {
  const home = await temporaryFolder();
  writeDatedFiles(home, files);
  const opened = await openConsole(path, {
    server: { sdkHome: home },
    browser: { viewport: { width: 1024, height: 760 } },
  });
  const dialog = opened.page.getByRole('dialog');
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  return { ...opened, home, dialog, press };
}

test('an override is previewed, wins, stands as a notice, and is disabled and undone', async () => {
  const { page, server, home, dialog, press, publish } = await open('/files');
  await see(page.getByText('No SDK has left config files here'));
  const env = `nacos/config/Config-fixed-127.0.0.1_${server.port}_nacos`;
  await publish('shop.yaml', 'shop:\n  discount: 10\n  open: true\n');
  writeDatedFiles(home, {
    'cache/config/shop.yaml@@DEFAULT_GROUP@@': 'shop:\n  discount: 10\n  open: true\n',
    [`${env}/snapshot/DEFAULT_GROUP/shop.yaml`]: 'shop:\n  discount: 5\n  open: true\n',
  });
  await page.getByRole('option', { name: /shop.yaml/ }).click();
  const java = page.getByRole('region', { name: /^Java/ });
  await see(java.getByText(/The snapshot .*shop.yaml wins/));
  await see(java.getByText(/It is stale/));
  await review(page, 'files-config');

  await page.getByRole('button', { name: 'Override', exact: true }).click();
  await see(dialog.getByText('discount: 10'));
  await retype(dialog.getByRole('textbox', { name: 'Content' }), 'shop:\n  discount: 99\n');
  await see(dialog.getByText(/A running listener of Java 2.5.* within 5 seconds/));
  await review(page, 'files-override');
  await press('Write file');
  await see(java.getByText(/The failover file .*shop.yaml wins/));
  const path = join(home, env, 'data/config-data/DEFAULT_GROUP/shop.yaml');
  expect(readFileSync(path, 'utf8')).toBe('shop:\n  discount: 99\n');
  await see(page.getByRole('link', { name: '1 failover file' }));

  await page.goto('/configs?dataId=shop.yaml&panel=files');
  await see(page.getByText(/A failover file on this disk overrides this config/));
  await see(java.getByText(/The failover file .* wins/));
  await see(page.getByRole('link', { name: '1 failover file' }));
  await review(page, 'files-panel');
  await page.getByRole('button', { name: 'Disable' }).click();
  await press('Disable');
  await seeNo(page.getByRole('link', { name: '1 failover file' }));
  expect(existsSync(path)).toBe(false);

  await page.goto('/files?tab=changes');
  await page
    .getByRole('row', { name: /disabled/ })
    .getByRole('button', { name: 'Undo' })
    .click();
  await see(page.getByRole('link', { name: '1 failover file' }));
  await review(page, 'files-changes');
});

test('naming failover names the services that it would empty, and its data is edited as a table', async () => {
  const at = 'nacos/naming/public';
  const { page, home, dialog, press } = await open('/files?tab=problems', {
    [`${at}/G%40%40orders`]: namingJson('G@@orders', 8080, 8081),
    [`${at}/G%40%40stock`]: namingJson('G@@stock', 8090),
    [`${at}/failover/.DS_Store`]: 'x',
  });
  await see(page.getByText(/Its name stops Java/));
  await review(page, 'files-problems');
  await page.getByRole('tab', { name: 'Naming' }).click();
  await see(page.getByText('127.0.0.1:8081'));

  await page.getByRole('button', { name: 'Create failover data' }).click();
  await dialog.getByLabel('Port 2').fill('9999');
  await see(dialog.getByText('Apps load it when the switch is turned on.'));
  await review(page, 'files-instances');
  await press('Write file');
  await see(page.getByRole('region', { name: 'Failover data' }).getByText('127.0.0.1:9999'));

  await page.getByRole('button', { name: 'Turn on' }).click();
  await see(dialog.getByText(/G@@stock has no failover data/));
  await dialog.getByLabel('Services without failover data').selectOption({ label: 'Copy from the cache' });
  await seeNo(dialog.getByText(/G@@stock has no failover data/));
  await press('Turn on');
  await see(page.getByRole('link', { name: 'Naming failover is on' }));
  expect(readFileSync(join(home, at, `failover${switchName}`), 'utf8')).toBe('1');
  await review(page, 'files-naming');
});

test('a failover file is made for an SDK that has left no files, then edited and removed', async () => {
  const { page, server, home, dialog, press } = await open('/files?dialog=override');
  await dialog.getByLabel('Data ID').fill('new.yaml');
  await dialog.getByLabel('Namespace').fill('dev');
  await dialog.getByLabel('SDK and version').fill('java@1.4.8');
  await retype(dialog.getByRole('textbox', { name: 'Content' }), 'a: 1');
  await see(dialog.getByText(/Java 1.4.1–1.x is called within about 30 seconds/));
  await press('Write file');
  const path = join(
    home,
    `nacos/config/fixed-127.0.0.1_${server.port}-dev_nacos/data/config-data-tenant/dev/DEFAULT_GROUP/new.yaml`,
  );
  const choose = async (name: string) => {
    await page.getByRole('button', { name: 'Actions for Failover file' }).click();
    await page.getByRole('menuitem', { name }).click();
  };

  await choose('Edit');
  await see(dialog.getByText('a: 1'));
  await retype(dialog.getByRole('textbox', { name: 'Content' }), 'a: 2');
  await press('Write file');
  await expect.poll(() => readFileSync(path, 'utf8')).toBe('a: 2');
  await choose('Remove');
  await press('Remove');
  await expect.poll(() => existsSync(path)).toBe(false);
});

test("an added folder's snapshots become configs, and overwrite nothing unasked", async () => {
  const app = await temporaryFolder();
  writeDatedFiles(app, {
    'cache/config/db.yaml@@DEFAULT_GROUP@@dev': 'url: x',
    'cache/config/mine@@DEFAULT_GROUP@@': 'theirs',
  });
  const { page, dialog, press, publish, contentOf } = await open('/files?dialog=folders');
  await publish('mine', 'mine');
  await dialog.getByLabel('Add a folder').fill(app);
  await press('Add');
  await see(dialog.getByText(join(app, 'cache')));
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Recover' }).click();
  await dialog.getByText('Differs').click();
  await see(dialog.getByText('theirs'));
  await review(page, 'files-recover');
  await press('Recover 1 config');
  await seeToast(page, 'Recovered 1 config');
  expect([contentOf('db.yaml', 'dev'), contentOf('mine')]).toEqual(['url: x', 'mine']);
});

test('a long list of problems is shown to its end', async () => {
  const empty = Array.from({ length: 130 }, (_, n) => [`cache/config/app-${100 + n}@@G@@_failover`, '']);
  const { page } = await open('/files?tab=problems', Object.fromEntries(empty));
  const rows = page.getByText('It is empty, so this SDK ignores it.');
  await expect
    .poll(() =>
      rows
        .last()
        .scrollIntoViewIfNeeded()
        .then(() => rows.count()),
    )
    .toBe(130);
});

test('an edit does not overwrite what was saved on disk while its dialog was open', async () => {
  const failover = 'nacos/config/Config-fixed-h_1_nacos/data/config-data/DEFAULT_GROUP/a.yaml';
  const { page, home, dialog, press } = await open('/files', { [failover]: 'a: 1' });
  await page.getByRole('option', { name: /a.yaml/ }).click();
  await page
    .getByRole('region', { name: /^Java/ })
    .getByRole('button', { name: /^Actions for/ })
    .click();
  await page.getByRole('menuitem', { name: /^Edit/ }).click();
  await see(dialog.getByText('a: 1'));
  await retype(dialog.getByRole('textbox', { name: 'Content' }), 'a: typed');
  writeDatedFiles(home, { [failover]: 'a: saved' });
  await see(dialog.getByText(/changed since you looked/));
  expect(await dialog.getByRole('button', { name: 'Write file' }).isDisabled()).toBe(true);
  await review(page, 'files-moved-on');
  await press('Go ahead anyway');
  await press('Write file');
  await seeNo(dialog);
  expect(readFileSync(join(home, failover), 'utf8')).toBe('a: typed');
});
