import { setTimeout as sleep } from 'node:timers/promises';
import { startMariaDb } from '../../support/mariadb.ts';
import { HttpClient } from '../load/http-client.ts';
import { percentile, samples } from '../measure.ts';
import { cpuSeconds } from '../process-usage.ts';
import type { Server } from '../targets.ts';
import type { Run, Workload } from '../workload.ts';
import reads from './http-read.ts';
import publishes from './publish.ts';

const idleSeconds = 15;
const fill = (from: number, to: number) => `INSERT INTO config_info (data_id, group_id, content)
  SELECT CONCAT('filler-', seq), 'FILL', CONCAT(seq, REPEAT('x', 1000)) FROM seq_${from}_to_${to}`;

export default {
  order: 300,
  confdeskOnly: true,
  metrics: [
    { label: 'On MariaDB: HTTP publishes', unit: 'per second', better: 'higher' },
    { label: 'On MariaDB: HTTP reads', unit: 'per second', better: 'higher' },
    { label: 'On MariaDB: publish until a listener on another node has fetched, p50', unit: 'ms', better: 'lower' },
    { label: 'On MariaDB: a change by hand among 5,000 configs is served, slowest of 3', unit: 'ms', better: 'lower' },
    { label: 'On MariaDB: an idle node with 5,000 configs', unit: '% of a core', better: 'lower' },
    { label: 'On MariaDB: start with 100,000 configs', unit: 'ms', better: 'lower' },
  ],
  async measure(run) {
    const db = await startMariaDb(
      '--innodb-flush-log-at-trx-commit=1',
      '--innodb-log-file-size=96M',
      '--innodb-buffer-pool-size=256M',
    );
    const servers: Server[] = [];
    const clients: HttpClient[] = [];
    const startNode = async () => {
      servers.push(await run.target.start(['--mysql', `mysql://root@127.0.0.1:${db.port}/bench`]));
      return servers.at(-1)!;
    };
    const clientOf = ({ port }: Server) => (clients.push(new HttpClient(port)), clients.at(-1)!);
    try {
      await db.query('CREATE DATABASE bench');
      const first = await startNode();
      const onFirst: Run = { ...run, server: first, http: () => clientOf(first) };
      const [[publishRate], [readRate]] = [await publishes.measure(onFirst), await reads.measure(onFirst)];

      const second = await startNode();
      const [writer, listener] = [clientOf(first), clientOf(second)];
      let held = await writer.publish('hop');
      await listener.readSoon('hop', held);
      const hops = await samples(run, 40, async () => {
        const woken = listener.poll('hop', held);
        // At random, so that publishes do not keep step with the node's polling.
        await sleep(20 + Math.random() * 150);
        const startedAt = performance.now();
        held = await writer.publish('hop');
        await woken;
        await listener.read('hop', held);
        return performance.now() - startedAt;
      });

      await db.query(fill(1, 4000), 'bench');
      const byHand: number[] = [];
      for (const text of ['a', 'b', 'c']) {
        await db.query(`UPDATE config_info SET content = '${text}' WHERE data_id = 'hop'`, 'bench');
        const startedAt = performance.now();
        await listener.readSoon('hop', { ...held, text });
        byHand.push(performance.now() - startedAt);
      }

      await sleep(6000);
      const before = cpuSeconds(second.process?.groupId);
      await sleep(idleSeconds * 1000);
      const idle =
        before === undefined ? undefined : ((cpuSeconds(second.process?.groupId)! - before) / idleSeconds) * 100;

      for (const server of servers.splice(0)) await server.stop();
      await db.query(fill(4001, 99_000), 'bench');
      const startMs = (await startNode()).process?.startMs;
      return [publishRate, readRate, percentile(hops, 0.5), Math.max(...byHand), idle, startMs];
    } finally {
      for (const client of clients) client.close();
      for (const server of servers) await server.stop();
      await db.stop();
    }
  },
} satisfies Workload;
