/** Takes the README's picture from the real demo: `npm run build && npx tsx build/screenshot.ts`. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { startServer } from '../server/index.ts';
import { findBrowser } from '../test/e2e/find-browser.ts';
import { dist, root } from './paths.ts';

const folder = await mkdtemp(join(tmpdir(), 'confdesk-screenshot-'));
const browser = await chromium.launch({ executablePath: findBrowser() });
const server = await startServer({
  dataDir: join(folder, 'data'),
  sdkHome: folder,
  rendererDir: join(dist, 'renderer'),
});
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    reducedMotion: 'reduce',
  });
  await page.goto(`${server.consoleUrl}/demo?start=1${new URL(server.createConsoleLink()).hash}`);
  // The scene in which a failover file holds one shop back shows the most at once.
  const scene = page.getByRole('heading', { name: 'Why did one shop not change?' });
  const next = page.locator('.next[aria-disabled=false]');
  await next.waitFor();
  while (!(await scene.isVisible())) {
    await next.click();
    await next.waitFor();
  }
  await page.getByText('“Weekend special”').waitFor();
  await page
    .getByRole('article')
    .filter({ hasText: /Weekend special.*\d ms/ })
    .nth(1)
    .waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(root, 'docs/demo.png') });
} finally {
  await browser.close();
  await server.close();
  await rm(folder, { recursive: true });
}
