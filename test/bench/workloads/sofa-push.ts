import { sofaOffsets } from '../../../server/protocols/sofa/index.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { freePorts } from '../../compat/support/ports.ts';
import { BoltClient } from '../../support/bolt.ts';
import { NamingClient } from '../load/naming-client.ts';
import { GrpcNamingClient } from '../load/naming-subscribers.ts';
import { shareOut } from '../load/share-out.ts';
import { inMs, timed } from '../stopwatch.ts';
import { expectEqual } from '../two-sizes.ts';
import type { Run, Workload } from '../workload.ts';

const subscribers = 1000;
const listSizes = [10, 200];
const rounds = 7;
/** Nobody beats here. */
const unending = JSON.stringify({ 'preserved.heart.beat.timeout': '600000', 'preserved.ip.delete.timeout': '600000' });

/** Decodes each push whole, as the gRPC subscriber does. */
class BoltSubscriber extends BoltClient {
  pushed = 0;

  protected override onPush(content: Buffer): void {
    super.onPush(content);
    this.pushed = this.list('list')!.length;
  }
}

/** The two crowds take turns on one server, with lists of the same instances. Gives each one's median. */
async function measureSize({ target }: Run, size: number) {
  const sofaPort = await freePorts(Object.values(sofaOffsets));
  const server = await target.start(['--sofa', String(sofaPort)]);
  const publisher = new NamingClient(server.port);
  const crowds = { bolt: [] as BoltSubscriber[], grpc: [] as GrpcNamingClient[] };
  const names = ['bolt', 'grpc'] as const;
  const register = (service: string, port: number) => publisher.register({ service, port }, unending);
  const allHave = (name: keyof typeof crowds, instances: number) =>
    eventually(
      () =>
        expectEqual(`Told by ${name}`, crowds[name].filter(({ pushed }) => pushed === instances).length, subscribers),
      {
        intervalMs: 2,
      },
    );
  try {
    // Turns expiry off, because these subscribers send no heartbeats.
    await eventually(() => fetch(`http://127.0.0.1:${sofaPort}/renewSwitch/data/disable`));
    for (let port = 1; port <= size; port++) for (const name of names) await register(name, port);
    await shareOut(Array.from({ length: 20 }), subscribers, async () => {
      const [bolt, grpc] = [new BoltSubscriber(sofaPort), new GrpcNamingClient(server.port)];
      crowds.bolt.push(bolt);
      crowds.grpc.push(grpc);
      await bolt.register('Subscriber', 'list', 'bolt', { scope: 'global' });
      await grpc.call('SubscribeServiceRequest', 'grpc', { subscribe: true });
    });
    for (const name of names) await allHave(name, size);
    const times = { bolt: [] as number[], grpc: [] as number[] };
    for (let port = size + 1; port <= size + rounds; port++) {
      for (const name of names)
        times[name].push((await timed(() => register(name, port).then(() => allHave(name, port)))).ms);
    }
    return names.map((name) => times[name].sort((a, b) => a - b)[rounds >> 1]!);
  } finally {
    for (const client of [publisher, ...crowds.bolt, ...crowds.grpc]) client.close();
    await server.stop();
  }
}

export default {
  order: 203,
  confdeskOnly: true,
  metrics: inMs(
    listSizes.flatMap((size) =>
      ['Bolt', 'Nacos gRPC'].map(
        (kind) => `A change among ${size} instances until 1,000 ${kind} subscribers have it, with the wait of 50 ms`,
      ),
    ),
  ),
  measure: async (run) => [...(await measureSize(run, listSizes[0]!)), ...(await measureSize(run, listSizes[1]!))],
} satisfies Workload;
