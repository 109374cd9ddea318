import assert from 'node:assert';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findRunningServer } from '../../../server/cli/running-server.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { configsUrl } from '../load/namespaces.ts';
import { percentile } from '../measure.ts';
import { inMs, runCli, slowestReadDuring, timed } from '../stopwatch.ts';
import type { Target } from '../targets.ts';
import { expectEqual } from '../two-sizes.ts';
import type { Workload } from '../workload.ts';

const content = "spring:\n  name: 'shop' # 配置\n".repeat(64);
const literal = `'${content.replaceAll("'", "\\'").replaceAll('\n', '\\n')}'`;

/** Configs of 2 KB, and then history in statements of 1 MiB, as mysqldump writes them. */
function* dumpOf(configs: number, historyMiB: number) {
  const row = (n: number) =>
    `(${n + 1},'c${n}.yaml','G',${literal},'',NULL,NULL,NULL,'127.0.0.1','','','','','','yaml','','')`;
  const rows = (count: number) => Array.from({ length: count }, (_, n) => row(n)).join(',');
  yield `INSERT INTO \`config_info\` VALUES ${rows(configs)};\n`;
  const history = `INSERT INTO \`his_config_info\` VALUES ${rows(Math.ceil(2 ** 20 / Buffer.byteLength(row(0))))};\n`;
  for (let n = 0; n < historyMiB; n++) yield history;
}

async function expectServed(port: number) {
  expectEqual('The config', await (await fetch(configsUrl(port, 'group=G&dataId=c7.yaml'))).text(), content);
}

async function seededStartMs(target: Target, dump: string) {
  const times = [];
  while (times.length < 5) {
    const server = await target.start(['--seed', dump]);
    await expectServed(server.port).finally(() => server.stop());
    times.push(server.process!.startMs);
  }
  return percentile(times, 0.5);
}

async function importLarge(target: Target, dump: string) {
  const server = await target.start();
  const { dataDir, groupId } = server.process!;
  try {
    await eventually(async () => (await findRunningServer(dataDir)) ?? assert.fail());
    let ms = 0;
    const slowestReadMs = await slowestReadDuring(server.port, async () => {
      ({ ms } = await timed(() => runCli('import', dump, '--data-dir', dataDir)));
    });
    await expectServed(server.port);
    const status = `/proc/${groupId}/status`;
    const peakKiB = existsSync(status) ? /VmHWM:\s*(\d+)/.exec(await readFile(status, 'utf8'))?.[1] : undefined;
    return [ms, slowestReadMs, peakKiB === undefined ? undefined : (Number(peakKiB) * 1024) / 1e6];
  } finally {
    await server.stop();
  }
}

const large = 'Import a dump of 1,000 configs and 100 MiB of history, CLI';

export default {
  order: 136,
  confdeskOnly: true,
  metrics: [
    ...inMs([
      'Spawn with --seed of a dump of 30 configs to first write and read',
      large,
      `${large}: slowest config read meanwhile`,
    ]),
    { label: `${large}: the server's peak memory`, unit: 'MB', better: 'lower' },
  ],
  async measure({ target }) {
    const folder = await mkdtemp(join(tmpdir(), 'confdesk-bench-'));
    try {
      await writeFile(join(folder, 'usual.sql'), dumpOf(30, 0));
      await writeFile(join(folder, 'large.sql'), dumpOf(1000, 100));
      return [
        await seededStartMs(target, join(folder, 'usual.sql')),
        ...(await importLarge(target, join(folder, 'large.sql'))),
      ];
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },
} satisfies Workload;
