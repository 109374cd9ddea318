import { eventually } from '../compat/support/eventually.ts';
import { group, newContent } from './load/configs.ts';
import { HttpClient } from './load/http-client.ts';
import type { Protocol } from './load/push.ts';
import { residentMb } from './process-usage.ts';
import type { Server } from './targets.ts';
import { atTwoSizes, expectEqual, type Bench } from './two-sizes.ts';
import type { Workload } from './workload.ts';

const sizes = [500, 5000] as const;
const dataId = 'simulator';
const megabyte = '商品.名称=春季特惠 "新品"\n'.repeat(30_000);

/** Without snapshots, the first load is each listener's first call. */
export function untilCalled({ api }: Bench<never>, clients: number, times: number): Promise<void> {
  const check = async () => {
    const { calls, listening } = await api.simulator.summary.query();
    expectEqual('Listener calls', calls, clients * times);
    expectEqual('Listening clients', listening, clients);
  };
  return eventually(check, { intervalMs: 20 });
}

/** Simulated clients of one protocol, through the console's API and through the command. */
export function crowd(order: number, protocol: Protocol): Workload {
  const kind = protocol === 'http' ? 'long-polling' : 'gRPC';
  const memoryMb: (number | undefined)[] = [];
  let server: Server;

  const timings = atTwoSizes({
    order,
    sizes,
    steps: {
      start: `Simulator, console API: start {size} ${kind} clients`,
      push: `Simulator: a publish until {size} ${kind} clients listen again`,
      remove: `Simulator, console API: remove {size} ${kind} clients`,
      large: `Simulator: a publish of 1 MB of Chinese until {size/10} ${kind} clients listen again`,
      command: `confdesk simulate: {size/5} ${kind} clients get to listen, and it exits`,
    },
    async run(bench) {
      const { api, size, time } = bench;
      const publisher = new HttpClient(bench.port);
      bench.defer(() => publisher.close());
      async function start(count: number) {
        await api.simulator.start.mutate({ count, protocol, keys: [{ dataId, group }], snapshots: false });
        await untilCalled(bench, count, 1);
      }
      async function remove() {
        await api.simulator.remove.mutate({ ids: 'all' });
        await eventually(async () => expectEqual('Watches', (await api.system.activity.query()).watches, 0));
      }

      await publisher.publish(dataId);
      await time('start', () => start(size));
      await time('push', () => publisher.publish(dataId).then(() => untilCalled(bench, size, 2)));
      memoryMb.push(residentMb(server.process!.groupId));
      await time('remove', remove);

      const flags = ['--clients', `${size / 5}`, '--protocol', protocol, '-g', group, '--seconds', '0', '--json'];
      const output = await time('command', () => bench.cli('simulate', ...flags, dataId));
      expectEqual('Listening clients', JSON.parse(output).listening, size / 5);

      await start(size / 10);
      const text = megabyte + newContent().text;
      const content = { text, formEncoded: encodeURIComponent(text) };
      await time('large', () => publisher.publish(dataId, content).then(() => untilCalled(bench, size / 10, 2)));
    },
  });

  return {
    ...timings,
    metrics: [
      ...timings.metrics,
      ...sizes.map((size) => ({
        label: `Simulator: memory of the server with ${size.toLocaleString('en')} ${kind} clients`,
        unit: 'MB',
        better: 'lower' as const,
      })),
    ],
    async measure(run) {
      const target = { ...run.target, start: async () => (server = await run.target.start()) };
      return [...(await timings.measure({ ...run, target })), ...memoryMb.splice(0)];
    },
  };
}
