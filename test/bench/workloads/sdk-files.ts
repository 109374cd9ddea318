import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConsoleClient } from '../../../server/console/client.ts';
import { readRunningServer } from '../../../server/data-folder.ts';
import type { Workload } from '../workload.ts';

const [namespaces, groups, filesPerGroup] = [20, 10, 100];

function writeSnapshots(root: string) {
  for (let namespace = 0; namespace < namespaces; namespace++) {
    for (let group = 0; group < groups; group++) {
      const env = `Config-fixed-ns${namespace}-127.0.0.1_8848_nacos`;
      const folder = join(root, 'nacos/config', env, `snapshot-tenant/ns${namespace}/G${group}`);
      mkdirSync(folder, { recursive: true });
      for (let file = 0; file < filesPerGroup; file++)
        writeFileSync(join(folder, `app-${file}.yaml`), `key${file}: value\n`.repeat(80));
    }
  }
}

export default {
  order: 120,
  confdeskOnly: true,
  metrics: [
    { label: 'First scan of 20,000 SDK files', unit: 'ms', better: 'lower' },
    { label: 'Slowest config read during that scan', unit: 'ms', better: 'lower' },
    { label: 'Files page list for 20,000 files', unit: 'ms', better: 'lower' },
  ],
  async measure(run) {
    const { consoleUrl, consoleToken } = (await readRunningServer(run.server.process!.dataDir))!;
    const api = createConsoleClient(consoleUrl, consoleToken);
    const client = run.http();
    const content = await client.publish('during-scan');
    const root = mkdtempSync(join(tmpdir(), 'confdesk-bench-files-'));
    try {
      writeSnapshots(root);
      const folder = await api.files.addFolder.mutate({ folder: root });

      let [slowestMs, scanMs] = [0, 0];
      const start = performance.now();
      const scanning = api.files.folders.query().finally(() => (scanMs = performance.now() - start));
      const reading = async () => {
        while (scanMs === 0) {
          const askedAt = performance.now();
          await client.readSoon('during-scan', content);
          slowestMs = Math.max(slowestMs, performance.now() - askedAt);
        }
      };
      const [{ fileCount }] = await Promise.all([scanning, reading()]);
      if (fileCount < namespaces * groups * filesPerGroup) throw new Error(`The scan found only ${fileCount} files.`);

      const listStart = performance.now();
      await api.files.configs.query({ filter: '' });
      const listMs = performance.now() - listStart;
      await api.files.forgetFolder.mutate({ folder });
      return [scanMs, slowestMs, listMs];
    } finally {
      rmSync(root, { recursive: true, force: true });
    }
  },
} satisfies Workload;
