import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { openConsole } from '../load/browser.ts';
import { HttpClient } from '../load/http-client.ts';
import { largeText, seed } from '../load/namespaces.ts';
import { percentile } from '../measure.ts';
import { timed } from '../stopwatch.ts';
import { atTwoSizes, expectEqual, type Bench } from '../two-sizes.ts';

const steps = {
  firstOpen: 'Open the Configs page, Chromium, {size} configs, the first time',
  laterOpen: 'Open the Configs page, Chromium, {size} configs, later, p50',
  firstSearch: 'The first content search, Chromium, {size} configs',
  search: 'Search names and content, keystroke to results, Chromium, {size} configs, p50 of 20',
  slowestSearch: 'Search names and content, keystroke to results, Chromium, {size} configs, slowest of 20',
  slowestAnswer: 'Search names and content, console API, {size} configs, slowest of 20',
  openLarge: 'Open a config, Chromium, {size/10000} MB',
  type: 'Keystroke to screen, Chromium, {size/10000} MB, p50',
  review: 'The diff before publishing, Chromium, {size/10000} MB',
};
type PageBench = Bench<keyof typeof steps>;

const largeKey = { namespace: 'large', group: 'DEFAULT_GROUP', dataId: 'routes.yaml' };

/** About 1 KB, and different for each config. */
const yamlOf = (n: number) =>
  `server:\n  port: ${8000 + (n % 1000)}\nspring:\n  datasource:\n    url: jdbc:mysql://db-${n}.internal:3306/orders\nfeatures:\n` +
  Array.from(
    { length: 16 },
    (_, line) => `  setting-${line}:\n    enabled: true\n    timeout: ${(n * 31 + line * 977) % 60000}ms\n`,
  ).join('');

async function fill({ port, size }: PageBench): Promise<void> {
  const configs = Array.from({ length: size }, (_, index) => {
    // Shuffled, so that the server cannot rely on the order of arrival.
    const n = (index * 7919) % size;
    return { namespace: 'public', group: `TEAM_${n % 50}`, dataId: `service-${n}.yaml`, content: yamlOf(n) };
  });
  for (let first = 0; first < size; first += 10_000) await seed(port, configs.slice(first, first + 10_000));
}

async function each<Item>(items: readonly Item[], take: (item: Item) => Promise<number>): Promise<number[]> {
  const taken: number[] = [];
  for (const item of items) taken.push(await take(item));
  return taken;
}

/** From the next `event` to the frame that shows `text` in `selector`, by the page's own clock. */
async function timeUntil(page: Page, event: string, selector: string, text: string, act: () => Promise<unknown>) {
  const watch =
    await page.evaluateHandle(`({ ms: new Promise((resolve) => addEventListener('${event}', ({ timeStamp }) => {
    const look = () => [...document.querySelectorAll(${JSON.stringify(selector)})].some((node) => node.textContent.includes(${JSON.stringify(text)}))
      ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true })) })`);
  await act();
  return watch.evaluate((handle: any) => handle.ms as Promise<number>);
}

async function measureList(page: Page, { size, api, record }: PageBench): Promise<void> {
  const rail = (name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
  const open = () => timeUntil(page, 'click', '[role=treeitem]', '.yaml', () => rail('Configs'));
  const search = ([needle, found]: readonly [string, string]) =>
    timeUntil(page, 'input', '[role=treeitem], .browser strong', found, () => page.getByRole('searchbox').fill(needle));
  // No needle extends an earlier one, so each is a scan of everything.
  const needles = (rounds: number[]) =>
    rounds.flatMap((round) => {
      const n = Math.floor((round * size) / 16) + 1;
      return [
        [`db-${n}.internal`, `service-${n}.yaml`],
        [`service-${n + 1}.y`, `service-${n + 1}.yaml`],
        [`e://nowhere-${round}`, 'No config matches'],
        [`setting-${round}:`, `setting-${round}:`],
      ] as const;
    });

  await record('firstOpen', open);
  // The last config of the last group, which is found only when every text has been read.
  await record('firstSearch', () => search([`db-${size - 1}.internal`, `service-${size - 1}.yaml`]));
  await record('laterOpen', async () => percentile(await each([1, 2, 3], () => rail('Settings').then(open)), 0.5));
  await record('search', async () => percentile(await each(needles([1, 4, 7, 10, 13]), search), 0.5));
  await record('slowestSearch', async () => Math.max(...(await each(needles([2, 5, 8, 11, 14]), search))));
  // The open page would repeat its own last search at every publish, and this times one searcher.
  await rail('Settings');
  const ask = async ([text]: readonly [string, string]) =>
    (await timed(() => api.configs.rows.query({ namespace: 'public', text, limit: 240 }))).ms;
  await record('slowestAnswer', async () => Math.max(...(await each(needles([3, 6, 9, 12, 15]), ask))));
  await open();
}

async function measureLarge(page: Page, { api, record }: PageBench, content: string): Promise<void> {
  await page.getByLabel('Namespace', { exact: true }).selectOption(largeKey.namespace);
  const row = page.getByRole('treeitem', { name: largeKey.dataId });
  await record('openLarge', () => timeUntil(page, 'click', '.cm-line', 'route-0:', () => row.click()));
  await page.getByText('route-0:').click();
  await page.keyboard.press('ControlOrMeta+End');
  const typed = '# typed at the end of a large text';
  const type = ([at, character]: [number, string]) =>
    timeUntil(page, 'keydown', '.cm-activeLine', typed.slice(0, at + 1), () => page.keyboard.type(character));
  await record('type', async () => percentile(await each([...[...typed].entries()], type), 0.5));
  await record('review', () =>
    timeUntil(page, 'keydown', 'dialog .cm-changedLine', typed, () => page.keyboard.press('ControlOrMeta+s')),
  );
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.getByText(`Published ${largeKey.dataId}`).waitFor();
  expectEqual('The edit', (await api.configs.get.query(largeKey))?.content, content + typed);
}

/** Another client publishes 50 configs a second throughout. */
export default atTwoSizes({
  order: 140,
  sizes: [5000, 50_000],
  steps,
  async run(bench) {
    const content = largeText(bench.size / 10_000);
    await fill(bench);
    await bench.api.configs.publish.mutate({ ...largeKey, content });
    const page = await openConsole(bench);
    if (!page) return;

    const publisher = new HttpClient(bench.port);
    bench.defer(() => publisher.close());
    let done = false;
    const measuring = measureList(page, bench).then(() => measureLarge(page, bench, content));
    const traffic = async () => {
      for (let n = 0; !done; n++) await Promise.all([publisher.publish(`busy-${n}.yaml`), sleep(20)]);
    };
    await Promise.all([measuring.finally(() => (done = true)), traffic()]);
  },
});
