import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readItems } from '../../../server/wire/archive/read.ts';
import { exportToPath, zipConfigs } from '../../../server/wire/archive/write.ts';
import { readZip } from '../../../server/wire/archive/zip.ts';
import { newContent } from '../load/configs.ts';
import { cliPath } from '../targets.ts';
import type { Workload } from '../workload.ts';

const count = 10_000;

/** Each with content of its own, since equal content is stored once. */
const configsFor = (namespace: string) =>
  Array.from({ length: count }, (_, index) => ({
    namespace,
    group: `GROUP_${index % 20}`,
    dataId: `service-${index}.yaml`,
    content: newContent().text,
    details: { type: 'yaml' as const, description: `Settings of service ${index}` },
  }));

async function seconds(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

export default {
  order: 135,
  confdeskOnly: true,
  metrics: [
    { label: 'Import a zip of 10,000 into 50,000, HTTP', unit: 's', better: 'lower' },
    { label: 'Import a folder of 10,000 into 60,000, CLI', unit: 's', better: 'lower' },
    { label: 'Export 10,000 as a zip, HTTP', unit: 's', better: 'lower' },
  ],
  async measure({ target }) {
    const server = await target.start();
    const folder = await mkdtemp(join(tmpdir(), 'confdesk-bench-'));
    const url = `http://127.0.0.1:${server.port}/nacos/v1/cs/configs`;
    async function upload(namespace: string, configs = configsFor(namespace)) {
      const body = new FormData();
      body.set('file', new Blob([new Uint8Array(zipConfigs(configs))]), 'configs.zip');
      return seconds(async () => {
        const answer = await (
          await fetch(`${url}?import=true&namespace=${namespace}`, { method: 'POST', body })
        ).text();
        if (!answer.includes(`"succCount":${count},`))
          throw new Error(`An import was answered ${answer.slice(0, 200)}`);
      });
    }
    async function download(namespace: string, expected: { content: string }[]) {
      let zip = Buffer.alloc(0);
      const taken = await seconds(
        async () => (zip = Buffer.from(await (await fetch(`${url}?exportV2=true&tenant=${namespace}`)).arrayBuffer())),
      );
      const found = new Set(
        readItems(await readZip(zip), { namespace }).map((item) => 'config' in item && item.config.content),
      );
      if (!expected.every(({ content }) => found.has(content)))
        throw new Error(`${namespace} lacks what was imported.`);
      return taken;
    }

    try {
      for (let index = 0; index < 5; index++) await upload(`filler-${index}`);
      const [zipped, filed] = [configsFor('zip'), configsFor('folder')];
      const http = await upload('zip', zipped);
      const exported = await download('zip', zipped);
      if (!server.process) return [http, undefined, exported];
      await exportToPath(folder, filed, { policy: 'abort' });
      const args = [cliPath, 'import', folder, '-n', 'folder', '--data-dir', server.process.dataDir];
      const cli = await seconds(() => promisify(execFile)(process.execPath, args));
      await download('folder', filed);
      return [http, cli, exported];
    } finally {
      await server.stop();
      await rm(folder, { recursive: true, force: true });
    }
  },
} satisfies Workload;
