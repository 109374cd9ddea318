import { join } from 'node:path';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

async function settle(page: Page) {
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]') && document.fonts.status === 'loaded');
}

/** Fails on any serious or critical axe finding in the page as it stands. */
export async function expectAccessible(page: Page) {
  await settle(page);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    () => (window as any).axe.run({ resultTypes: ['violations'], preload: false }) as Promise<axe.AxeResults>,
  );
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
