import { chromium, type Browser } from 'playwright-core';
import { findRunningServer } from '../../../server/cli/running-server.ts';
import { findBrowser } from '../../e2e/find-browser.ts';
import { HttpClient } from '../load/http-client.ts';
import { inMs, slowestReadDuring, timed } from '../stopwatch.ts';
import type { Run, Workload } from '../workload.ts';

const sizes = [5000, 50_000];
/** The page fetches its other views a second after it opens. */
const settleMs = 2000;

async function fill(port: number, size: number) {
  let next = 0;
  const publishers = Array.from({ length: 64 }, async () => {
    const client = new HttpClient(port);
    while (next < size) await client.publish(`service-${next++}.properties`);
    client.close();
  });
  await Promise.all(publishers);
}

/** The floor: what the browser needs for any page in a new profile. */
async function plainPage(browser: Browser, port: number): Promise<number> {
  const page = await browser.newPage({ bypassCSP: true });
  try {
    await page.goto(`http://127.0.0.1:${port}/nacos/v1/console/health/liveness`, { waitUntil: 'commit' });
    const shown = await page.waitForFunction(`document.body?.textContent.includes('OK') && performance.now()`);
    return (await shown.jsonValue()) as number;
  } finally {
    await page.close();
  }
}

async function measureSize(run: Run, browser: Browser, size: number) {
  const server = await run.target.start();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US', bypassCSP: true });
  /** By the page's own clock, which starts with the navigation. */
  const untilOverview = async (navigation: Promise<unknown>) => {
    await navigation;
    const count = (size + 1).toLocaleString('en-US');
    const shown = `document.querySelector('main')?.textContent.includes('${count}') && performance.now()`;
    return (await page.waitForFunction(shown)).jsonValue() as Promise<number>;
  };
  try {
    await fill(server.port, size);
    const figures: number[] = [];
    const slowestMs = await slowestReadDuring(server.port, async () => {
      const { ms, result } = await timed(() => findRunningServer(server.process!.dataDir));
      figures.push(ms, await untilOverview(page.goto(result!.consoleLink, { waitUntil: 'commit' })));
      await page.waitForTimeout(settleMs);
      figures.push(await untilOverview(page.reload({ waitUntil: 'commit' })));
      await page.waitForTimeout(settleMs);
      await page.keyboard.press('ControlOrMeta+k');
      const name = `service-${size - 1}.properties`;
      const input = page.getByRole('dialog').getByRole('combobox');
      await input.waitFor();
      const found = `[...document.querySelectorAll('dialog [role=option]')].some((o) => o.textContent.includes('${name}'))`;
      figures.push((await timed(() => input.fill(name).then(() => page.waitForFunction(found)))).ms);
    });
    return [...figures, slowestMs];
  } finally {
    await page.close();
    await server.stop();
  }
}

export default {
  order: 210,
  confdeskOnly: true,
  metrics: inMs([
    'Chromium shows a page of plain text',
    ...sizes.flatMap((size) =>
      [
        'the first API call, which loads the API',
        'Chromium opens the sign-in link and shows the Overview',
        'Chromium reloads the Overview',
        'the command palette finds a config in Chromium',
        'slowest config read meanwhile',
      ].map((what) => `Console with ${size.toLocaleString('en-US')} configs: ${what}`),
    ),
  ]),
  async measure(run) {
    const executablePath = findBrowser();
    if (!executablePath) return [];
    const browser = await chromium.launch({ executablePath });
    try {
      // The browser's first page also pays for its start.
      await plainPage(browser, run.server.port);
      const figures = [await plainPage(browser, run.server.port)];
      for (const size of sizes) figures.push(...(await measureSize(run, browser, size)));
      return figures;
    } finally {
      await browser.close();
    }
  },
} satisfies Workload;
