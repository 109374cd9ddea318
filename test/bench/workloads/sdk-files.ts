import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openConsole } from '../load/browser.ts';
import { atTwoSizes, expectEqual, type Bench } from '../two-sizes.ts';
import type { Workload } from '../workload.ts';

const steps = {
  scan: 'Console API: first scan of {size} SDK files',
  files: '`confdesk files --json` of {size} SDK files',
  set: '`confdesk failover set` among {size} SDK files',
  clear: '`confdesk failover clear` among {size} SDK files',
  switch: '`confdesk failover switch on --from-cache` of {size/10} services',
  undo: '`confdesk failover undo` of that switch of {size/10} services',
  page: 'Files page in Chromium with {size} files: open',
  problems: 'Files page in Chromium with {size} files: the Problems tab',
  naming: 'Files page in Chromium with {size/10} services: the Naming tab',
  preview: 'Files page in Chromium with {size} files: the Recover dialog',
  recover: 'Console API: recover the snapshots among {size} files',
  compare: '`confdesk files --server` of {size} SDK files',
  clearAll: 'Console API: clear the snapshots among {size} files',
  undoClearAll: 'Console API: undo clearing the snapshots among {size} files',
};
type FilesBench = Bench<keyof typeof steps>;

/** A tenth each of naming caches, Go snapshots with Chinese names and Node's; the rest are Java's, a few of 200 KB. */
function fileNumbered(n: number, port: number): [path: string, text: string] {
  const yaml = (lines: number) => Array.from({ length: lines }, (_, line) => `setting-${line}: 值 ${n}\n`).join('');
  if (n % 10 === 1) {
    const hosts = [1, 2, 3].map((each) => ({ ip: '127.0.0.1', port: each, metadata: { zone: '东' } }));
    return [`nacos/naming/public/G%40%40service-${n}`, JSON.stringify({ name: `service-${n}`, hosts })];
  }
  if (n % 10 === 2) return [`cache/config/订单-${n}.yaml@@商城@@go`, yaml(10)];
  if (n % 10 === 3) return [`.node-diamond-client-cache/snapshot/config/CURRENT_UNIT/web/G/page-${n}`, yaml(3)];
  const namespace = `ns${n % 19}`;
  const folder = `nacos/config/Config-fixed-${namespace}-127.0.0.1_${port}_nacos/snapshot-tenant/${namespace}`;
  return [`${folder}/G${n % 7}/app-${n}.yaml`, yaml(n % 1000 === 500 ? 10_000 : 50)];
}

async function timeCommands({ size, folder, cli, time }: FilesBench) {
  const json = async (...args: string[]) => JSON.parse(await cli(...args, '--root', folder, '--json'));
  expectEqual('Files listed', (await time('files', () => json('files'))).length, size);

  const [key, text] = [['app-0.yaml', '-n', 'ns0', '-g', 'G0'], join(folder, 'local.yaml')];
  writeFileSync(text, 'a: 1');
  const set = await time('set', () => json('failover', 'set', ...key, '--file', text));
  const cleared = await time('clear', () => json('failover', 'clear', ...key));
  expectEqual('The file cleared', cleared.files[0].path, set.files[0].path);

  await time('switch', () => json('failover', 'switch', 'on', '--from-cache', '--sdk', 'java@2.5.1'));
  expectEqual('Files undone', (await time('undo', () => json('failover', 'undo'))).fileCount, size / 10 + 1);
}

async function timePage(bench: FilesBench) {
  const page = await openConsole(bench);
  if (!page) return;
  // Selectors by role would take longer than the page.
  const show = (step: keyof typeof steps, control: string, shown: string) =>
    bench.time(step, async () => {
      await page.locator(control).dispatchEvent('click');
      await page.locator(shown).first().waitFor();
    });
  await show('page', 'nav a[href="/files"]', '[role=option]:has-text("app-")');
  await show('problems', '[role=tab]:has-text("Problems")', 'text=does not have this config');
  await show('naming', '[role=tab]:has-text("Naming")', 'text=127.0.0.1:3');
  await show('preview', 'button:has-text("Recover")', 'dialog >> text=Missing');
  await page.close();
}

async function timeSnapshots({ size, port, folder, api, cli, time }: FilesBench) {
  const snapshots = size * 0.9;
  const { rows } = await api.files.recoverable.query({});
  const choices = rows.map(({ path, md5, fingerprint }) => ({ path, md5, fingerprint }));
  expectEqual('Configs recovered', (await time('recover', () => api.files.recover.mutate(choices))).count, snapshots);
  const listing = await time('compare', () => cli('files', '--root', folder, '--server', `127.0.0.1:${port}`));
  expectEqual('A problem after recovering', /! .*/.exec(listing)?.[0], undefined);

  const id = await time('clearAll', async () => {
    const { plan } = await api.files.preview.query({ action: 'clear-snapshots' });
    return api.files.change.mutate({ plan: plan! });
  });
  expectEqual('Files left', (await api.files.folders.query()).fileCount, size - snapshots);
  await time('undoClearAll', () => api.files.undo.mutate({ id }));
  expectEqual('Files brought back', (await api.files.folders.query()).fileCount, size);
}

const workload = atTwoSizes({
  order: 120,
  sizes: [2000, 20_000],
  steps,
  async run(bench) {
    const { size, port, folder, api, time } = bench;
    for (let n = 0; n < size; n++) {
      const [path, text] = fileNumbered(n, port);
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    await api.files.addFolder.mutate({ folder });
    expectEqual('Files found', (await time('scan', () => api.files.folders.query())).fileCount, size);
    await timeCommands(bench);
    await timePage(bench);
    await timeSnapshots(bench);
  },
});

export default {
  ...workload,
  /** The servers get an empty home, so that clearing snapshots cannot reach the user's own. */
  async measure(run) {
    const variable = process.platform === 'win32' ? 'USERPROFILE' : 'HOME';
    const [own, home] = [process.env[variable], mkdtempSync(join(tmpdir(), 'confdesk-bench-home-'))];
    function start() {
      process.env[variable] = home;
      return run.target.start().finally(() => (process.env[variable] = own));
    }
    try {
      return await workload.measure({ ...run, target: { ...run.target, start } });
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  },
} satisfies Workload;
