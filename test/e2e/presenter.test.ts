import type { Page } from 'playwright-core';
import { temporaryFolder } from '../support/server.ts';
import { mavenProject } from '../tools/explain/support.ts';
import { writeDatedFiles } from '../tools/local-files/support.ts';
import { button, confirm, editorOf, row } from './configs-page.ts';
import { expect, openConsole, see, test } from './harness.ts';

const secret = /hunter|swordfish|opensesame/;
const config = (version: number) => `name: orders-v${version}
db:
  password: hunter${version}
  url: mysql://root:swordfish${version}@db/orders
  copy: \${db.password}
  copy-of-copy: x\${db.copy}
signing-key: |
  opensesame${version} findme
`;

/** Also catches a secret that was on the screen for a single frame. */
async function watchFrames(page: Page) {
  await page.addInitScript((pattern) => {
    const look = () => {
      const shown = new RegExp(`.*(${pattern}).*`).exec(document.body?.innerText ?? '');
      if (shown && localStorage['confdesk.presenter'] === 'true') console.error(`A secret was drawn: ${shown[0]}`);
      requestAnimationFrame(look);
    };
    look();
  }, secret.source);
}

async function expectMasked(page: Page, ...landmarks: (string | RegExp)[]) {
  for (const landmark of landmarks) await see(page.getByText(landmark));
  await expect.poll(async () => secret.exec(await page.content())?.[0], { message: page.url() }).toBeUndefined();
}

async function togglePresenter(page: Page, state: 'on' | 'off') {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(`presenter mode ${state}`);
  await page.getByRole('option', { name: `Turn presenter mode ${state}` }).click();
}

test('presenter mode hides secrets on every page, and changes nothing that is published or read', async () => {
  const sdkHome = await temporaryFolder();
  const { page, server, api, publish, contentOf } = await openConsole('/configs?dataId=orders.yaml&panel=history', {
    server: { sdkHome },
  });
  await publish('orders.yaml', config(1));
  await publish('orders.yaml', config(2));
  await publish('broken.yaml', 'password: |hunter3');
  const env = `nacos/config/Config-fixed-127.0.0.1_${server.port}_nacos`;
  writeDatedFiles(sdkHome, { [`${env}/snapshot/DEFAULT_GROUP/orders.yaml`]: config(0) });
  const keys = [{ dataId: 'orders.yaml' }];
  const [id] = await api.simulator.start.mutate({ protocol: 'grpc', keys });
  const project = await mavenProject({
    'bootstrap.yml': 'spring.application.name: orders\nspring.cloud.nacos.config.file-extension: yaml',
    'application.yml': 'db.password: hunter-local',
  });

  await see(editorOf(page).getByText('hunter2'));
  await togglePresenter(page, 'on');
  await expectMasked(page, 'Secrets hidden', 'orders-v2');
  await watchFrames(page);

  await page.goto(`/explain?folder=${encodeURIComponent(project)}&key=db.password`);
  await expectMasked(page, 'db.password = ••••••', 'mysql://root:••••••@db/orders', 'db.copy');

  await page.goto('/configs?dataId=orders.yaml&panel=refresh');
  await editorOf(page).getByText('password:').click();
  await page.keyboard.press('End');
  await page.keyboard.type('hunter');
  await expectMasked(page, 'gets "••••••"');
  await button(page, 'Publish…').click();
  const dialog = page.getByRole('dialog');
  await see(dialog.getByText('password:'));
  await expectMasked(page);
  await dialog.getByRole('tab', { name: 'Changed keys' }).click();
  await expectMasked(page, 'db.password');
  await dialog.getByRole('tab', { name: 'Text' }).click();
  await confirm(page, 'Publish');
  const published = config(2).replace('hunter2', 'hunter2hunter');
  expect(contentOf('orders.yaml')).toBe(published);

  await page.getByRole('searchbox').fill('findme');
  await see(row(page, /orders\.yaml.*••••••/));
  await expectMasked(page);
  await page.getByRole('tab', { name: 'History' }).click();
  await page.getByRole('tabpanel', { name: 'History' }).getByRole('option').nth(1).click();
  await expectMasked(page, 'orders-v1');
  await page.goto('/configs?dataId=broken.yaml');
  await expectMasked(page, /extra characters/);
  await page.goto('/');
  await expectMasked(page, /broken\.yaml .* is not valid/);

  await page.goto('/files?dataId=orders.yaml');
  await expectMasked(page, 'orders-v0');
  await page.goto(`/clients?client=sim:${id}`);
  await button(page, 'Ask the client about orders.yaml').click();
  await page
    .getByText(/unchanged lines/)
    .first()
    .click();
  await expectMasked(page, 'orders-v2');
  await page.keyboard.press('Escape');
  await page.getByRole('tab', { name: 'Wire log' }).click();
  await page.getByText('ConfigQueryRequest').first().click();
  await expectMasked(page);

  await page.goto(`/clients?tab=simulator&simulated=${id}`);
  await expectMasked(page, 'Listener calls', /orders-v2/);
  expect((await api.simulator.detail.query({ id }))?.values[0]?.content).toBe(published);
  await togglePresenter(page, 'off');
  await see(page.getByText('hunter2hunter'));
}, 240_000);
