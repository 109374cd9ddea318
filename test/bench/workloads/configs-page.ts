import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { findRunningServer } from '../../../server/cli/running-server.ts';
import type { ConsoleClient } from '../../../server/console/client.ts';
import { findBrowser } from '../../e2e/find-browser.ts';
import { HttpClient } from '../load/http-client.ts';
import { percentile } from '../measure.ts';
import type { Workload } from '../workload.ts';

const total = 50_000;
const perImport = 10_000;
const largeKey = { namespace: 'large', group: 'DEFAULT_GROUP', dataId: 'routes.yaml' };

/** About 1 KB, and different for each config. */
const yamlOf = (n: number) =>
  `server:\n  port: ${8000 + (n % 1000)}\nspring:\n  datasource:\n    url: jdbc:mysql://db-${n}.internal:3306/orders\nfeatures:\n` +
  Array.from(
    { length: 16 },
    (_, line) => `  setting-${line}:\n    enabled: true\n    timeout: ${(n * 31 + line * 977) % 60000}ms\n`,
  ).join('');

async function seed(api: ConsoleClient): Promise<string> {
  for (let first = 0; first < total; first += perImport) {
    const files = Array.from({ length: perImport }, (_, index) => {
      // Shuffled, so that the server cannot rely on the order of arrival.
      const n = ((first + index) * 7919) % total;
      return { path: `TEAM_${n % 50}/service-${n}.yaml`, base64: Buffer.from(yamlOf(n)).toString('base64') };
    });
    const { id } = await api.transfer.stage.mutate({ files });
    await api.transfer.commit.mutate({ id, namespace: 'public' });
  }
  const { configCount } = (await api.configs.namespaces.query())[0]!;
  if (configCount < total) throw new Error(`Only ${configCount} configs were imported.`);
  const content = Array.from(
    { length: 80_000 },
    (_, n) => `route-${n}:\n  uri: lb://service-${n}\n  path: /api/v1/${n}/**\n`,
  ).join('');
  await api.configs.publish.mutate({ ...largeKey, content });
  return content;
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

async function measureList(page: Page, api: ConsoleClient): Promise<number[]> {
  const rail = (name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
  const open = () => timeUntil(page, 'click', '[role=treeitem]', '.yaml', () => rail('Configs'));
  const search = (needle: string, found: string) =>
    timeUntil(page, 'input', '[role=treeitem], .browser strong', found, () => page.getByRole('searchbox').fill(needle));
  const firstOpen = await open();
  // The last config of the last group, which is found only when every text has been read.
  const firstSearch = await search('db-49999.internal', 'service-49999.yaml');
  const opens: number[] = [];
  for (let turn = 0; turn < 5; turn++) {
    await rail('Settings');
    opens.push(await open());
  }
  // No needle extends an earlier one, so each is a scan of everything.
  const needles = [1, 2, 3, 4, 5].flatMap((n) => [
    [`db-${n * 7001}.internal`, `service-${n * 7001}.yaml`],
    [`service-${n * 9013}.y`, `service-${n * 9013}.yaml`],
    [`e://nowhere-${n}`, 'No config matches'],
    [`setting-${n}:`, `setting-${n}:`],
  ]);
  const searches: number[] = [];
  for (const [needle, found] of needles) searches.push(await search(needle!, found!));
  // The open page would repeat its own last search at every publish, and this times one searcher.
  await rail('Settings');
  const answers: number[] = [];
  for (const [text] of needles) {
    const askedAt = performance.now();
    // Another digit, so that the server has not seen these either.
    const query = { namespace: 'public', view: 'tree' as const, text: text!.replace(/\d/, (n) => `${(+n + 5) % 10}`) };
    await api.configs.rows.query({ ...query, collapsed: false, toggled: [], limit: 240 });
    answers.push(performance.now() - askedAt);
  }
  await open();
  const later = [percentile(searches, 0.5), Math.max(...searches), Math.max(...answers)];
  return [firstOpen, percentile(opens, 0.5), firstSearch, ...later];
}

async function measureLarge(page: Page, api: ConsoleClient, content: string): Promise<number[]> {
  await page.getByLabel('Namespace', { exact: true }).selectOption(largeKey.namespace);
  const row = page.getByRole('treeitem', { name: largeKey.dataId });
  const opened = await timeUntil(page, 'click', '.cm-line', 'route-0:', () => row.click());
  await page.getByText('route-0:').click();
  await page.keyboard.press('ControlOrMeta+End');
  const typed = '# typed at the end of a large text';
  const keys: number[] = [];
  for (let at = 1; at <= typed.length; at++) {
    keys.push(
      await timeUntil(page, 'keydown', '.cm-activeLine', typed.slice(0, at), () => page.keyboard.type(typed[at - 1]!)),
    );
  }
  const reviewed = await timeUntil(page, 'keydown', 'dialog .cm-changedLine', typed, () =>
    page.keyboard.press('ControlOrMeta+s'),
  );
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.getByText(`Published ${largeKey.dataId}`).waitFor();
  if ((await api.configs.get.query(largeKey))?.content !== content + typed)
    throw new Error('The edit was not published as typed.');
  return [opened, percentile(keys, 0.5), reviewed];
}

export default {
  order: 140,
  confdeskOnly: true,
  metrics: [
    'Configs page with 50,000 configs of 1 KB and others publishing: first open of the list',
    'Later opens, p50',
    'First content search',
    'Later searches over names and content, keystroke to results, p50',
    'The slowest of those 20 searches',
    "The server's slowest answer to 20 such searches",
    'A 5 MB config: open',
    'Keystroke to screen, p50',
    'Its diff before publishing',
  ].map((label) => ({ label, unit: 'ms', better: 'lower' })),

  async measure({ target, server: shared }) {
    const executablePath = findBrowser();
    if (!executablePath || !shared.process) return [];
    // Its own server, so that 50,000 configs weigh on no other workload.
    const own = await target.start();
    const publisher = new HttpClient(own.port);
    const browser = await chromium.launch({ executablePath });
    try {
      const { api, consoleLink } = (await findRunningServer(own.process!.dataDir))!;
      const large = await seed(api);
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
      await page.goto(consoleLink);
      await page.waitForLoadState('networkidle');

      let done = false;
      const figures = (async () => [...(await measureList(page, api)), ...(await measureLarge(page, api, large))])();
      const traffic = async () => {
        for (let n = 0; !done; n++) await Promise.all([publisher.publish(`busy-${n}.yaml`), sleep(20)]);
      };
      return (await Promise.all([figures.finally(() => (done = true)), traffic()]))[0];
    } finally {
      await browser.close();
      publisher.close();
      await own.stop();
    }
  },
} satisfies Workload;
