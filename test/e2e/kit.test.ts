import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll } from 'vitest';
import config from '../../build/vite.config.ts';
import { eventually, testServer } from '../support/server.ts';
import { expect, failOnPageErrors, openBrowser, retype, review, see, seeNo, seeToast, test } from './harness.ts';

let outDir: string;
beforeAll(async () => {
  outDir = await mkdtemp(join(tmpdir(), 'confdesk-kit-'));
  const root = join(import.meta.dirname, 'fixtures/kit');
  await build({
    ...config,
    configFile: false,
    logLevel: 'error',
    root,
    build: { ...config.build, outDir, rolldownOptions: {} },
  });
  return () => rm(outDir, { recursive: true, force: true });
});

async function openGallery(query = '') {
  const server = await testServer({ rendererDir: outDir });
  const page = await openBrowser();
  failOnPageErrors(page);
  await page.addInitScript(() => Object.assign(window, { confdeskDesktop: { chooseFolder: async () => '/chosen' } }));
  await page.goto(`${server.consoleUrl}/${query}`);
  await see(page.getByRole('grid'));
  return page;
}

test('a table of 50,000 rows draws a few, shows a linked row, sorts and follows the keyboard', async () => {
  const page = await openGallery('?row=row-40000');
  const expectSelected = async (name: string) => {
    const row = page.getByRole('row', { selected: true }).filter({ has: page.getByText(name, { exact: true }) });
    await see(row);
    await eventually(async () => {
      const [box, grid] = [(await row.boundingBox())!, (await page.getByRole('grid').boundingBox())!];
      expect(box.y).toBeGreaterThanOrEqual(grid.y + 29);
      expect(box.y + box.height).toBeLessThanOrEqual(grid.y + grid.height + 1);
    });
  };
  await expectSelected('row-40000');
  expect(await page.getByRole('row').count()).toBeLessThan(50);
  for (const [key, name] of [
    ['ArrowDown', 'row-40001'],
    ['End', 'row-49999'],
    ['Home', 'row-0'],
  ]) {
    await page.getByRole('grid').press(key);
    await expectSelected(name);
  }
  await see(page.getByText('LF → CRLF'));
  await review(page, 'kit');

  await page.getByRole('button', { name: 'Size' }).dblclick();
  await page.getByRole('grid').press('Home');
  await expectSelected('row-49999');
  await page.getByRole('row', { selected: true }).getByRole('button', { name: 'More' }).press('Enter');
  await see(page.getByRole('menuitem', { name: 'First' }).and(page.locator(':focus')));
  await review(page, 'kit-menu');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await seeToast(page, 'Second of row-49999');
});

test('controls are found by their labels and keep their types, and two URL changes in one tick both land', async () => {
  const page = await openGallery();
  await page.getByRole('switch', { name: 'Enabled' }).click();
  await page.getByLabel('Ticked').check();
  await page.getByLabel('Count').fill('12');
  await page.getByLabel('Note').fill('hi');
  await page.getByRole('button', { name: 'Browse' }).click();
  await expect
    .poll(async () => JSON.parse(await page.locator('output').innerText()))
    .toMatchObject({ on: true, ticked: true, count: 12, note: 'hi', path: '/chosen' });

  await page.getByRole('button', { name: 'Change both' }).click();
  await page.waitForURL(/row=row-300&view=two/);
  await page.getByRole('radio', { name: 'one' }).check();
  await page.waitForURL(/\?row=row-300$/);
});

test('a divider moves by pointer and keyboard, and stays there after a reload', async () => {
  const page = await openGallery();
  const divider = page.getByRole('separator').first();
  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(501, 300);
  await page.mouse.up();
  await divider.press('ArrowLeft');
  await page.reload();
  await expect.poll(() => divider.getAttribute('aria-valuenow')).toBe('484');
});

test('Escape leaves an editor without closing its dialog, which gives the focus back when it does close', async () => {
  const page = await openGallery();
  await page.getByRole('button', { name: 'Open' }).click();
  await retype(page.getByRole('textbox', { name: 'Text' }), 'kept');
  // The editor lets Tab out for only two seconds after Escape.
  await page.clock.setFixedTime(Date.now() + 1000);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await see(page.getByRole('button', { name: 'Cancel' }).and(page.locator(':focus')));
  await page.getByRole('button', { name: 'Save' }).click();
  await review(page, 'kit-dialog');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await seeNo(page.getByRole('dialog'));
  await see(page.getByRole('button', { name: 'Open' }).and(page.locator(':focus')));
});
