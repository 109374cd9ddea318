import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { expectServesConfigs, launch, projectRoot, tempFolder } from '../cli/support.ts';
import { playWholeDemo } from '../e2e/demo-page.ts';
import { addressOfServerIn, desktopEnv, requireElectron } from './support.ts';

// Playwright needs the inspector that the packaged app has fused off, so this runs the checkout.
test('the window signs in, outlives a close, returns on a second launch and quits in order', async () => {
  const executablePath = requireElectron();
  const dataDir = await tempFolder();
  const args = [join(projectRoot, 'dist/desktop.js'), `--data-dir=${dataDir}`, '--port=0'];
  const app = await _electron.launch({ executablePath, args, env: desktopEnv, chromiumSandbox: true });
  const child = app.process();
  onTestFinished(() => void child.kill());

  const page = await app.firstWindow();
  const address = await addressOfServerIn(dataDir);
  await page.getByText(address).first().waitFor();
  expect(await page.evaluate('[typeof require, typeof process, Object.keys(confdeskDesktop)]')).toEqual([
    'undefined',
    'undefined',
    ['chooseFolder', 'chooseFile', 'showInFolder'],
  ]);
  // This answer comes after the check on the sender.
  await expect(page.evaluate('confdeskDesktop.showInFolder("relative")')).rejects.toThrow('absolute path');

  // The demo runs simulated clients in a worker thread.
  await page.getByRole('link', { name: 'Demo' }).click();
  await playWholeDemo(page, () => Promise.resolve());

  const visible = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((w) => w.isVisible()));
  await expect.poll(visible).toEqual([true]);
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
  await expect.poll(visible).toEqual([false]);
  await expectServesConfigs(address);

  expect(await launch(executablePath, args, { env: desktopEnv }).ended).toMatchObject({ code: 0 });
  await expect.poll(visible).toEqual([true]);

  await app.close();
  await expect.poll(() => readdir(join(dataDir, 'backups'))).toHaveLength(1);
});
