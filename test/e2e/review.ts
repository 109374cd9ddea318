import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

async function settle(page: Page) {
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]') && document.fonts.status === 'loaded');
}

const axeScript = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Hands the script straight to the engine: `page.evaluate` would copy and parse it several times. */
async function loadAxe(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Runtime.evaluate', { expression: axeScript });
  await session.detach();
}

/** Fails on any serious or critical axe finding in the page as it stands. */
export async function expectAccessible(page: Page) {
  await settle(page);
  if (!(await page.evaluate(() => 'axe' in window))) await loadAxe(page);
  // Only violations leave the page: the whole result describes every element that passed, too.
  const violations: axe.Result[] = await page.evaluate(async () => {
    const options = { resultTypes: ['violations'], reporter: 'no-passes', preload: false, selectors: false };
    return (await (window as any).axe.run(options)).violations;
  });
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
  expect(findings, 'axe findings').toEqual([]);
}

/** Sets the preferences as another tab would, and returns the earlier ones. */
function prefer(page: Page, preferences: Record<string, string>) {
  return page.evaluate((entries) => {
    const earlier: Record<string, string> = {};
    for (const [name, newValue] of entries) {
      const key = `confdesk.${name}`;
      earlier[name] = localStorage.getItem(key) ?? 'system';
      localStorage.setItem(key, newValue);
      dispatchEvent(new StorageEvent('storage', { key, newValue, storageArea: localStorage }));
    }
    return earlier;
  }, Object.entries(preferences));
}

/**
 * Runs axe on the current view in light English and in dark Chinese, and then puts the preferences back.
 * With CONFDESK_SCREENSHOTS set to a folder, it saves both there as `<name>-<theme>.png`.
 */
export async function review(page: Page, name: string) {
  const folder = process.env.CONFDESK_SCREENSHOTS;
  for (const look of [
    { theme: 'light', language: 'en' },
    { theme: 'dark', language: 'zh-CN' },
  ]) {
    const earlier = await prefer(page, look);
    await settle(page);
    if (folder) await page.screenshot({ path: join(folder, `${name}-${look.theme}.png`) });
    await expectAccessible(page);
    await prefer(page, earlier);
  }
}
