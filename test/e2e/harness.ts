import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { test as anyTest, expect, onTestFinished } from 'vitest';
import type { ServerOptions } from '../../server/index.ts';
import { rendererDir, consoleServer } from '../console/test-server.ts';
import { findBrowser } from './find-browser.ts';
import { sharedBrowser } from './shared-browser.ts';

export { expect };
export { expectAccessible, review } from './review.ts';

const executablePath = findBrowser();
if (!executablePath) {
  const missing = 'No Chrome, Chromium or Edge was found. Install one, or set CONFDESK_BROWSER to its path.';
  if (process.env.CI) throw new Error(missing);
  process.stderr.write(`Skipping browser tests. ${missing}\n`);
}

/** Vitest's `test`, skipped on a machine without a browser. */
export const test = anyTest.skipIf(!executablePath);

function recordToasts() {
  const toasts = new Set<string>();
  Object.assign(window, { toasts });
  new MutationObserver(() => {
    for (const toast of document.querySelectorAll('.toasts:popover-open .toast p')) toasts.add(toast.textContent);
  }).observe(document, { childList: true, subtree: true });
}

/** A fresh browser profile with one blank tab. It is closed when the test ends. */
export async function openBrowser(options: BrowserContextOptions = {}) {
  const browser = await sharedBrowser(executablePath);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  context.setDefaultTimeout(30_000);
  onTestFinished(() => context.close());
  await context.addInitScript(recordToasts);
  return context.newPage();
}

/** Chromium logs these for any refused call or stopped server, which tests provoke on purpose. */
const networkNoise = /^Failed to load resource|^WebSocket connection to/;

/** Fails the test if any tab throws or logs an error, as CSP violations and missing translations do. */
export function failOnPageErrors(page: Page) {
  const problems: string[] = [];
  page.context().on('weberror', (error) => problems.push(error.error().stack ?? error.error().message));
  page.context().on('console', (message) => {
    if (message.type() === 'error' && !networkNoise.test(message.text())) problems.push(message.text());
  });
  onTestFinished(() => void expect(problems, 'errors in the page').toEqual([]));
  return problems;
}

/** Starts a real server, in memory unless told otherwise, and opens its console at `path`, signed in. */
export async function openConsole(
  path = '/',
  options: { server?: ServerOptions; browser?: BrowserContextOptions } = {},
) {
  if (!existsSync(join(rendererDir, 'index.html'))) throw new Error('Build the console first: npm run build');
  const started = await consoleServer(options.server);
  const page = await openBrowser({ baseURL: started.server.consoleUrl, ...options.browser });
  const problems = failOnPageErrors(page);
  await page.goto(path + new URL(started.server.createConsoleLink()).hash);
  await see(page.getByRole('navigation'));
  return { ...started, page, problems };
}

/** Waits until something that matches is visible. */
export function see(locator: Locator) {
  return locator.filter({ visible: true }).first().waitFor();
}

/** Waits until nothing that matches is visible. */
export function seeNo(locator: Locator) {
  return locator.filter({ visible: true }).first().waitFor({ state: 'detached' });
}

/** Waits until this page has shown a toast with the text. `see` could look only after the toast has gone. */
export function seeToast(page: Page, text: string) {
  return expect.poll(() => page.evaluate(() => [...(window as any).toasts].join('\n'))).toContain(text);
}

/**
 * Replaces a code editor's text. `fill` selects in the DOM alone, and an editor that redraws just then, as when its
 * grammar arrives, puts its own caret back, so the old text stays.
 */
export async function retype(editor: Locator, text: string) {
  await editor.press('ControlOrMeta+a');
  await editor.page().keyboard.insertText(text);
}
