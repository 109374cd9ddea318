import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import { eventually } from '../../compat/support/eventually.ts';
import { untilCalled } from '../crowd-workloads.ts';
import { openConsole } from '../load/browser.ts';
import { group } from '../load/configs.ts';
import { HttpClient } from '../load/http-client.ts';
import { NamingClient } from '../load/naming-client.ts';
import { openClients, shareOut } from '../load/share-out.ts';
import { atTwoSizes, expectEqual, type Bench } from '../two-sizes.ts';

const dataId = 'pages-under-load';
const scrollingMs = 1500;
/** Each page, and what shows that it has its data. */
const pages = {
  Clients: (page: Page) => page.getByRole('grid', { name: 'Clients' }).getByRole('gridcell').first(),
  Pushes: (page: Page) => page.getByRole('grid', { name: 'Waterfall' }).getByRole('gridcell').first(),
  Services: (page: Page) => page.getByRole('grid', { name: 'Instances' }).getByRole('gridcell').first(),
  Overview: (page: Page) => page.getByRole('region', { name: 'Doctor' }),
};

/** Publishes again as soon as every client has received the last change, until `work` is done. */
async function underTraffic({ api, size }: Bench<never>, publisher: HttpClient, work: Promise<void>): Promise<void> {
  let done = false;
  const traffic = async () => {
    while (!done) {
      await publisher.publish(dataId);
      await eventually(async () => {
        if (!done) expectEqual('Receipts', (await api.pushes.list.query({ text: dataId }))[0]?.received, size);
      });
    }
  };
  await Promise.all([work.finally(() => (done = true)), traffic()]);
}

/** Chromium reports tasks from 50 ms on, so 0 means that there was none. */
async function longestTask(page: Page, content: Locator): Promise<number> {
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map((task) => task.duration))).observe({
      type: 'longtask',
    });
    return durations;
  });
  // Each push replaces the rows, which may happen under the pointer.
  await eventually(() => content.hover({ force: true }));
  for (const end = performance.now() + scrollingMs; performance.now() < end; await sleep(200)) {
    await page.mouse.wheel(0, Math.sin(performance.now() / 1000) * 300);
  }
  return Math.max(0, ...(await tasks.jsonValue()));
}

export default atTwoSizes({
  order: 130,
  sizes: [500, 5000],
  steps: Object.fromEntries(
    Object.keys(pages).flatMap((name) => {
      const subject = `${name} page in Chromium, under pushes to {size} clients, with as many services`;
      return [
        [name, `${subject}: open`],
        [`${name} task`, `${subject}: longest task while scrolling (0: none of 50 ms)`],
      ];
    }),
  ),
  async run(bench) {
    const { api, size, port } = bench;
    const publisher = new HttpClient(port);
    bench.defer(() => publisher.close());
    await publisher.publish(dataId);
    await api.simulator.start.mutate({ count: size, keys: [{ dataId, group }], snapshots: false });
    await untilCalled(bench, size, 1);
    await shareOut(
      openClients(bench, 8, () => new NamingClient(port)),
      size,
      async (client, index) => {
        await client.register({ service: `service-${index}`, port: 1 });
        await client.register({ service: 'first', port: 1 + index });
      },
    );
    const page = await openConsole(bench);
    if (!page) return;

    const visitEach = async () => {
      for (const [name, contentOf] of Object.entries(pages)) {
        const link = page.getByRole('navigation').getByRole('link', { name });
        await bench.time(name, () => link.dispatchEvent('click').then(() => contentOf(page).waitFor()));
        await bench.record(`${name} task`, () => longestTask(page, contentOf(page)));
      }
    };
    await underTraffic(bench, publisher, visitEach());
  },
});
