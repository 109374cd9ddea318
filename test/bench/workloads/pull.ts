import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { AdminClient, inParallel } from '../../../server/client/admin/index.ts';
import type { Workload } from '../workload.ts';

const count = 5000;
const cli = join(import.meta.dirname, '../../../dist/cli.js');

export default {
  order: 170,
  confdeskOnly: true,
  metrics: ['pull', 'diff'].map((name) => ({
    label: `confdesk ${name}, 5,000 configs`,
    unit: 'ms',
    better: 'lower' as const,
  })),
  async measure({ server }) {
    const serverAddr = `127.0.0.1:${server.port}`;
    const admin = new AdminClient({ serverAddr });
    const dataDir = await mkdtemp(join(tmpdir(), 'confdesk-pull-'));
    async function timed(command: string) {
      const startedAt = performance.now();
      const args = [cli, command, serverAddr, '-n', 'pull', '--json', '--data-dir', dataDir];
      const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: Infinity });
      return { ms: performance.now() - startedAt, ...JSON.parse(stdout) };
    }
    try {
      const dataIds = Array.from({ length: count }, (_, index) => `c${index}`);
      await inParallel(dataIds, (dataId) =>
        admin.replace(undefined, { namespace: 'pull', group: 'G', dataId, content: dataId.padEnd(1024, '.') }),
      );
      const [pull, diff] = [await timed('pull'), await timed('diff')];
      if (pull.done !== count || diff.differences.length > 0) throw new Error('The pull left differences.');
      return [pull.ms, diff.ms];
    } finally {
      admin.close();
      await rm(dataDir, { recursive: true });
    }
  },
} satisfies Workload;
