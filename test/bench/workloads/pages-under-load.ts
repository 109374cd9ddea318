import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { findRunningServer } from '../../../server/cli/running-server.ts';
import type { ConsoleClient } from '../../../server/console/client.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { findBrowser } from '../../e2e/find-browser.ts';
import { group } from '../load/configs.ts';
import { percentile } from '../measure.ts';
import type { Run, Workload } from '../workload.ts';

const count = 5000;
const dataId = 'pages-under-load';

/** Publishes again as soon as every client has received the last change, until `work` is done. */
async function underTraffic<Result>(run: Run, api: ConsoleClient, work: () => Promise<Result>): Promise<Result> {
  const publisher = run.http();
  let done = false;
  const result = work().finally(() => (done = true));
  const traffic = async () => {
    while (!done) {
      await publisher.publish(dataId);
      await eventually(async () => {
        const [push] = await api.pushes.list.query({ text: dataId });
        if (push?.received !== count) throw new Error(`${push?.received} of ${count} clients received the push.`);
      });
    }
  };
  return (await Promise.all([result, traffic()]))[0];
}

/** Chromium reports tasks from 50 ms on, so 0 means that there was none. */
async function longestTask(page: Page, seconds: number, use: () => Promise<void>): Promise<number> {
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map((task) => task.duration))).observe({
      type: 'longtask',
    });
    return durations;
  });
  await use();
  for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(200)) {
    await page.mouse.wheel(0, Math.sin(performance.now() / 1000) * 300);
  }
  return Math.max(0, ...(await tasks.jsonValue()));
}

async function medianMs(query: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < 21) {
    const start = performance.now();
    await query();
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

export default {
  order: 130,
  confdeskOnly: true,
  metrics: [
    'Clients page, longest task under pushes to 5,000 simulated clients (0: none of 50 ms)',
    'Pushes page, the same',
    'One page of those clients, p50',
    'One push to them, with its histogram, p50',
    "The doctor's findings among them, p50",
  ].map((label) => ({ label, unit: 'ms', better: 'lower' })),

  async measure(run) {
    const executablePath = findBrowser();
    const server = await findRunningServer(run.server.process?.dataDir);
    if (!server || !executablePath) return [];
    const { api, consoleLink } = server;
    await run.http().seed([dataId]);
    const browser = await chromium.launch({ executablePath });
    try {
      await api.simulator.start.mutate({ count, name: 'pages', keys: [{ dataId, group }], snapshots: false });
      await eventually(async () => {
        const { counts } = await api.clients.list.query();
        const { watches } = await api.system.activity.query();
        if (watches < count || counts.behind > 0) throw new Error(`${watches} of ${count} clients listen.`);
      });
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
      await page.goto(consoleLink);
      const open = (name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
      await page.getByRole('region', { name: 'Doctor' }).waitFor();

      const tasks = await underTraffic(run, api, async () => [
        await longestTask(page, run.seconds, async () => {
          await open('Clients');
          await page.getByRole('grid', { name: 'Clients' }).getByRole('gridcell').first().click();
        }),
        await longestTask(page, run.seconds, async () => {
          await open('Pushes');
          await page.getByRole('grid', { name: 'Waterfall' }).hover();
        }),
      ]);
      await page.close();
      const [push] = await api.pushes.list.query({ text: dataId });
      return [
        ...tasks,
        await medianMs(() => api.clients.list.query()),
        await medianMs(() => api.pushes.get.query({ id: push!.id })),
        await medianMs(() => api.doctor.examine.query()),
      ];
    } finally {
      await browser.close();
      await api.simulator.remove.mutate({ ids: 'all' });
    }
  },
} satisfies Workload;
