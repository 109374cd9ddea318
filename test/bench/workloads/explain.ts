import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { alibabaBom, configStarter, pom, writeFiles } from '../../tools/explain/projects.ts';
import { percentile } from '../measure.ts';
import type { Workload } from '../workload.ts';

const cli = join(import.meta.dirname, '../../../dist/cli.js');
const configs = 5;
const sizes = [200, 20_000];

/** Each config has keys of its own, keys that all share, lists and placeholders. */
const yaml = (config: number, keys: number) =>
  Array.from({ length: keys / 4 }, (_, n) => {
    return `group${n}:\n  own-${config}: ${n}\n  sharedKey: \${group${n}.own-${config}}\n  list${config}: [a, b]`;
  }).join('\n');

export default {
  order: 200,
  confdeskOnly: true,
  metrics: sizes.map((keys) => ({
    label: `confdesk explain, ${keys} keys in ${configs} configs`,
    unit: 'ms',
    better: 'lower',
  })),
  async measure({ server }) {
    const address = `127.0.0.1:${server.port}`;
    const dataIds = Array.from({ length: configs }, (_, config) => `explain-${config}.yaml`);
    const project = await writeFiles(await mkdtemp(join(tmpdir(), 'confdesk-bench-')), {
      'pom.xml': pom('orders', alibabaBom('2025.0.0.0'), `<dependencies>${configStarter}</dependencies>`),
      'src/main/resources/application.yml': `spring.config.import: ${dataIds.map((dataId) => `nacos:${dataId}`)}`,
    });

    async function timeExplain(keys: number) {
      for (const [config, dataId] of dataIds.entries()) {
        const body = new URLSearchParams({ dataId, group: 'DEFAULT_GROUP', content: yaml(config, keys / configs) });
        await (await fetch(`http://${address}/nacos/v1/cs/configs`, { method: 'POST', body })).text();
      }
      const times: number[] = [];
      while (times.length < 3) {
        const started = performance.now();
        const args = [cli, 'explain', project, '--server', address, '--root', project, '--json'];
        const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: Infinity });
        times.push(performance.now() - started);
        const { value, shadowed } = JSON.parse(stdout).properties['group7.sharedKey'];
        if (value !== '7' || shadowed.length !== configs - 1) throw new Error('Explain gave a wrong value.');
      }
      return percentile(times, 0.5);
    }

    try {
      const figures = [];
      for (const keys of sizes) figures.push(await timeExplain(keys));
      return figures;
    } finally {
      await rm(project, { recursive: true });
    }
  },
} satisfies Workload;
