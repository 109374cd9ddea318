import { readdir, readFile } from 'node:fs/promises';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Server } from '../../server/index.ts';
import { freePorts } from '../compat/support/ports.ts';
import { author, eventually, keyNamed, temporaryFolder } from '../support/server.ts';
import { writeFiles } from '../support/files.ts';
import { published, textsIn } from '../transfer/support.ts';
import { button, choose, confirm, editorOf, publishDraft, row } from './configs-page.ts';
import { expect, openConsole, review, retype, see, seeNo, test } from './harness.ts';

const dataId = 'conf/db/app.yaml';
const configUrl = `/configs?group=shop&dataId=${encodeURIComponent(dataId)}`;
const noChange = 200001;
const withPolaris = { server: { polarisPort: 0 } };

/** Calls as the Go SDK does: labels with a fetch, and none with a watch. */
function goApp({ polarisPort }: Server, labels: Record<string, string>) {
  const [url, headers] = [`http://127.0.0.1:${polarisPort}/v1`, { 'user-agent': 'grpc-go/1.51.0' }];
  const file = { namespace: 'default', group: 'shop', fileName: dataId };
  return {
    async fetch(fileName = dataId) {
      const query = new URLSearchParams({ ...file, fileName });
      for (const label of Object.entries({ CLIENT_VERSION: 'v1.6.0', ...labels }))
        query.append('tags', label.join('='));
      return ((await (await fetch(`${url}/GetConfigFile?${query}`, { headers })).json()) as any).configFile;
    },
    /** Resolves on a change or a stop. Like the SDK, it asks again when a hold ends without either. */
    async watch(version: string) {
      const request = { method: 'POST', headers, body: JSON.stringify({ watchFiles: [{ ...file, version }] }) };
      let answer: any;
      do {
        answer = await fetch(`${url}/WatchConfigFile`, request)
          .then((response) => response.json())
          .catch(() => undefined);
      } while (answer?.code === noChange);
    },
  };
}

test('Settings turns Polaris on, says when a port is taken, and Overview gets its snippets', async () => {
  const { page } = await openConsole('/settings');
  const port = await freePorts([0, 1, 3]);
  const squatter = createServer().listen(port + 1, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const toggle = page.getByRole('switch', { name: 'Serve Polaris config clients' });
  await page.getByLabel('First port').fill(String(port));
  await toggle.click();
  await see(page.getByText(`Port ${port + 1} is taken`));
  await see(page.getByRole('link', { name: 'Polaris could not start' }));

  await once(squatter.close(), 'close');
  await toggle.click();
  await see(page.getByText(`127.0.0.1:${port + 3}`));
  await review(page, 'polaris-settings');
  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('tab', { name: 'Polaris Go' }).click();
  await see(page.getByText('configConnector'));
  await see(page.getByText(`127.0.0.1:${port + 3}`));
});

test('a Polaris client shows on Clients, on Pushes and in the doctor, and a regex rule picks it', async () => {
  const { page, server, publish } = await openConsole(configUrl, withPolaris);
  await publish(dataId, 'pool: 1', 'public', 'shop');
  const app = goApp(server, { build: 'v2.14' });
  const held = app.watch((await app.fetch()).version);
  await see(row(page, /app\.yaml/));
  await see(editorOf(page).getByText('pool'));
  await see(page.getByText('1 of 1 up to date'));
  await retype(editorOf(page), 'pool: 2');
  await publishDraft(page);
  await held;
  void app.watch((await app.fetch()).version);
  await app.fetch('conf/db/app.yml');

  await page.goto('/pushes');
  await page.getByText(dataId).first().click();
  await see(page.getByText('go #1'));
  await page.goto('/clients');
  await page.getByRole('row', { name: /go #1/ }).click();
  await see(page.getByText(dataId));
  expect(server.core.clients.list()).toHaveLength(1);
  await page.goto('/');
  await see(page.getByText(/conf\/db\/app\.yml/));

  const gray = { name: 'canary', priority: 1, rule: [{ label: 'build', operator: 'range', values: ['1~2'] }] } as const;
  await server.core.configs.publish({ ...keyNamed(dataId, 'public', 'shop'), content: 'pool: 3', gray }, author);
  await page.goto(`${configUrl}&panel=gray`);
  await choose(page, 'More actions for canary', 'Change who gets it…');
  await page.getByLabel('Operator').selectOption('matches regex');
  await page.getByLabel('Values').fill('^v2(');
  await see(page.getByText(/not a regular expression/));
  await review(page, 'polaris-rule');
  await page.getByLabel('Values').fill('^v2\\.\\d{1,2}$');
  await see(page.getByText('Reaches 1 of 1 listener'));
  await confirm(page, 'Save');
  expect((await app.fetch()).content).toBe('pool: 3');
});

test('names with slashes survive export, import and a linked folder', async () => {
  const { page, server, publish } = await openConsole('/configs', withPolaris);
  // A name that is also a folder of another, one that climbs, and a slash in a group.
  const names = [
    ['shop', dataId],
    ['shop', 'conf'],
    ['shop', '../up.txt'],
    ['shop', '/root//x/'],
    ['shop/conf', 'db/app.yaml'],
  ];
  for (const [group, name] of names) await publish(name!, `${group} ${name}`, 'public', group);
  const contentsIn = (namespace: string) =>
    server.core.configs
      .list(namespace)
      .map((config) => [config.group, config.dataId, config.formal?.md5])
      .sort();

  await choose(page, 'Namespace actions', 'Export…');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page.getByRole('dialog'), 'Export').click(),
  ]);
  await page.goto('/?import=copy');
  const zip = { name: 'all.zip', mimeType: 'application/zip', buffer: await readFile(await download.path()) };
  await page.getByRole('dialog').locator('input[type=file]').first().setInputFiles(zip);
  await button(page, 'Import 5 configs').click();
  await seeNo(page.getByRole('dialog'));
  expect(contentsIn('copy')).toEqual(contentsIn('public'));

  const parent = await temporaryFolder();
  await page.goto('/links?add=public');
  await page.getByLabel('Folder on this computer').fill(join(parent, 'configs'));
  await page.getByLabel(/First write the namespace/).check();
  await confirm(page, 'Link');
  await expect.poll(() => page.getByRole('row', { name: /In sync/ }).count()).toBe(5);
  const files = await textsIn(join(parent, 'configs'));
  const path = 'shop/conf%2Fdb%2Fapp.yaml';
  expect(files[path]).toBe(`shop ${dataId}`);
  expect(await readdir(parent)).toEqual(['configs']);
  await writeFiles(join(parent, 'configs'), {
    [path]: 'pool: 9',
    'shop/new%2Fdeep.yaml': 'a: 1',
    'shop/sub/folder.yaml': 'a: 2',
  });
  await eventually(async () => expect((await goApp(server, {}).fetch()).content).toBe('pool: 9'));
  await eventually(() => expect(published(server)['shop/new/deep.yaml']).toBe('a: 1'));
  await see(page.getByText(/deeper than/));
});
