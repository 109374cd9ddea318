import { chromium, type Page } from 'playwright-core';
import { findBrowser } from '../../e2e/find-browser.ts';
import type { Bench } from '../two-sizes.ts';

/** The server's console, loaded and at rest; nothing on a machine without a browser. */
export async function openConsole({ consoleLink, defer }: Bench<never>): Promise<Page | undefined> {
  const executablePath = findBrowser();
  if (!executablePath) return undefined;
  const browser = await chromium.launch({ executablePath });
  defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
  await page.goto(consoleLink);
  await page.waitForLoadState('networkidle');
  return page;
}
