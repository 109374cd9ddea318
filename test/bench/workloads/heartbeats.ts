import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../compat/support/eventually.ts';
import { NamingClient, type BenchInstance } from '../load/naming-client.ts';
import { shareOut } from '../load/share-out.ts';
import { rate } from '../measure.ts';
import { cpuSeconds, residentMb } from '../process-usage.ts';
import { bareNode } from '../targets.ts';
import type { Workload } from '../workload.ts';

const services = Array.from({ length: 100 }, (_, index) => `service-${index}`);
const instances = services.flatMap((service) =>
  Array.from({ length: 100 }, (_, port) => ({ service, port: 8000 + port })),
);
const connections = 20;
const beatMs = 5000;
const leaseOf = (ms: number) => `preserved.heart.beat.timeout=${ms},preserved.ip.delete.timeout=${ms}`;
/** Far tighter than the default of 30 s, so that outlasting it is quick. */
const shortLease = leaseOf(7000);
const outlastLeaseMs = 9000;
/** For while lists are measured and nobody beats. */
const longLease = leaseOf(600_000);

/** Beats every instance once in each 5 s, evenly spread. Counts those that were ever dropped or shown unhealthy. */
async function beatOnTime(clients: NamingClient[], watcher: NamingClient, forMs: number): Promise<number> {
  const start = performance.now();
  const dropped = new Set<BenchInstance>();
  const fewestHealthy = new Map<string, number>();
  const beating = clients.map(async (client, first) => {
    for (let turn = first; turn < (forMs / beatMs) * instances.length; turn += clients.length) {
      const earlyMs = start + (turn / instances.length) * beatMs - performance.now();
      if (earlyMs > 0) await sleep(earlyMs);
      const instance = instances[turn % instances.length]!;
      if (!(await client.beat(instance))) dropped.add(instance);
    }
  });
  async function watch(): Promise<void> {
    for (let turn = 0; performance.now() - start < forMs; turn++, await sleep(20)) {
      const service = services[turn % services.length]!;
      fewestHealthy.set(service, Math.min(await watcher.countHealthy(service), fewestHealthy.get(service) ?? 100));
    }
  }
  await Promise.all([...beating, watch()]);
  const missing = [...fewestHealthy.values()].reduce((sum, healthy) => sum + 100 - healthy, 0);
  return Math.max(dropped.size, missing);
}

/** To the server, being stopped is the same as a closed lid: the clock jumps, and nobody has beaten meanwhile. */
async function sleepServer(groupId: number): Promise<void> {
  process.kill(-groupId, 'SIGSTOP');
  await sleep(outlastLeaseMs);
  process.kill(-groupId, 'SIGCONT');
}

export default {
  order: 110,
  metrics: [
    { label: 'Heartbeats', unit: 'per second', better: 'higher' },
    { label: 'Lists of 100 instances', unit: 'per second', better: 'higher' },
    { label: '10,000 beating instances: wrongly dropped or unhealthy', unit: 'instances', better: 'lower' },
    { label: '10,000 beating instances: CPU', unit: '% of a core', better: 'lower' },
    { label: '10,000 beating instances: memory', unit: 'MB resident', better: 'lower' },
    {
      label: '10,000 beating instances: dropped or unhealthy after a sleep that outlasts their lease',
      unit: 'instances',
      better: 'lower',
    },
  ],
  async measure(run) {
    if (run.target === bareNode) return [];
    const groupId = run.server.process?.groupId;
    const [watcher, ...clients] = Array.from({ length: connections + 1 }, () => new NamingClient(run.server.port));
    const forEvery = (call: (client: NamingClient, instance: BenchInstance) => Promise<void>) =>
      shareOut(clients, instances.length, (client, index) => call(client, instances[index]!));
    let turn = 0;
    const saturating = (step: (client: NamingClient) => Promise<void>) =>
      rate(
        { ...run, seconds: run.seconds / 2 },
        clients.map((client) => () => step(client)),
      );
    async function list(client: NamingClient): Promise<void> {
      const healthy = await client.countHealthy(services[turn++ % services.length]!);
      if (healthy !== 100) throw new Error(`A list had ${healthy} healthy instances, not 100.`);
    }
    async function beat(client: NamingClient): Promise<void> {
      if (!(await client.beat(instances[turn++ % instances.length]!))) throw new Error('A beat was not recognised.');
    }
    try {
      await forEvery((client, instance) => client.register(instance, longLease));
      await eventually(async () => {
        for (let left = services.length; left > 0; left--) await list(watcher!);
      });
      const [lists, beats] = [await saturating(list), await saturating(beat)];
      await forEvery((client, instance) => client.register(instance, shortLease));

      const cpuBefore = cpuSeconds(groupId);
      const lost = await beatOnTime(clients, watcher!, outlastLeaseMs);
      const cpu = cpuBefore === undefined ? undefined : ((cpuSeconds(groupId)! - cpuBefore) / outlastLeaseMs) * 100_000;
      const memory = residentMb(groupId);

      const canSleep = groupId !== undefined && process.platform !== 'win32';
      if (canSleep) {
        await forEvery((client, instance) => client.register(instance, shortLease));
        await sleepServer(groupId);
      }
      const lostAfterSleep = canSleep ? await beatOnTime(clients, watcher!, beatMs) : undefined;
      await forEvery((client, instance) => client.deregister(instance));
      return [beats, lists, lost, cpu, memory, lostAfterSleep];
    } finally {
      for (const client of [watcher!, ...clients]) client.close();
    }
  },
} satisfies Workload;
