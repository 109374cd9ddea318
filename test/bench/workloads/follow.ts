import { setTimeout as sleep } from 'node:timers/promises';
import { startRelay } from '../../follow/relay.ts';
import { group, newContent, type Content } from '../load/configs.ts';
import { GrpcClient } from '../load/grpc-client.ts';
import { HttpClient } from '../load/http-client.ts';
import { percentile, samples } from '../measure.ts';
import { residentMb } from '../process-usage.ts';
import { timed } from '../stopwatch.ts';
import { expectEqual } from '../two-sizes.ts';
import type { Run, Workload } from '../workload.ts';

type Defer = <Thing extends { close(): unknown }>(thing: Thing) => Thing;

const idsOf = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => `${prefix}-${n}`);

async function follower({ target }: Run, teamPort: number, defer: Defer) {
  const desk = await target.start(['--follow', `127.0.0.1:${teamPort}`]);
  return defer({ ...desk, close: desk.stop });
}

/** The two listeners take turns, so that neither waits for the other's work. */
async function pushDelays(run: Run, teamPort: number, defer: Defer) {
  const publisher = defer(new HttpClient(teamPort));
  const medians = [];
  for (const port of [teamPort, (await follower(run, teamPort, defer)).port]) {
    const dataId = `push-${port}`;
    let held = (await publisher.seed([dataId]))[0]!;
    const listener = await defer(new GrpcClient(port)).register();
    await listener.read(dataId, held);
    const times = await samples(run, 100, async () => {
      await listener.listen(dataId, held);
      await sleep(30);
      const next = (held = newContent());
      const fetched = listener.nextPush().then(() => listener.read(dataId, next));
      return (await timed(() => Promise.all([publisher.publish(dataId, next), fetched]))).ms;
    });
    medians.push(percentile(times, 0.5));
  }
  return medians;
}

async function slowLinkReads(run: Run, teamPort: number, defer: Defer) {
  const dataIds = idsOf('boot', 20);
  const contents = await defer(new HttpClient(teamPort)).seed(dataIds);
  const relay = defer(await startRelay({ port: teamPort }, { delayMs: 50 }));
  const readAll = async (port: number) => {
    const app = await defer(new GrpcClient(port)).register();
    const { ms } = await timed(async () => {
      for (const [index, dataId] of dataIds.entries()) await app.read(dataId, contents[index]!);
    });
    return ms;
  };
  const desk = await follower(run, relay.port, defer);
  await readAll(desk.port);
  return [await readAll(relay.port), await readAll(desk.port)];
}

async function footprint(run: Run, teamPort: number, defer: Defer) {
  const [dataIds, names] = [idsOf('many', 2000), idsOf('service', 500)];
  const contents: Content[] = await defer(new HttpClient(teamPort)).seed(dataIds);
  const service = (serviceName: string) => ({ namespace: 'public', groupName: group, serviceName });
  const provider = await defer(new GrpcClient(teamPort)).register();
  for (const name of names) {
    const instances = [1, 2, 3].map((port) => ({ ip: '192.0.2.1', port }));
    await provider.call('BatchInstanceRequest', { ...service(name), type: 'batchRegisterInstance', instances });
  }
  const relay = defer(await startRelay({ port: teamPort }));
  const desk = await follower(run, relay.port, defer);
  const idleMb = residentMb(desk.process?.groupId);
  const app = await defer(new GrpcClient(desk.port)).register();
  for (const [index, dataId] of dataIds.entries()) await app.read(dataId, contents[index]!);
  for (const name of names) {
    const { serviceInfo } = await app.call('SubscribeServiceRequest', { ...service(name), subscribe: true });
    expectEqual('Instances', serviceInfo.hosts.length, 3);
  }
  const fullMb = residentMb(desk.process?.groupId);
  return [relay.connections(), fullMb && idleMb && fullMb - idleMb];
}

export default {
  order: 175,
  confdeskOnly: true,
  metrics: [
    ['Team publish until a direct listener has fetched, p50', 'ms'],
    ['Team publish until a listener on a follower has fetched, p50', 'ms'],
    ['20 configs read directly, 50 ms round trip', 'ms'],
    ['20 followed configs read, 50 ms round trip to the team', 'ms'],
    ['Connections for 2,000 followed configs and 500 services', 'connections'],
    ['Memory that they add (RSS)', 'MB'],
  ].map(([label, unit]) => ({ label: label!, unit: unit!, better: 'lower' })),
  async measure(run) {
    const figures = [];
    for (const part of [pushDelays, slowLinkReads, footprint]) {
      const team = await run.target.start();
      const opened: { close(): unknown }[] = [{ close: team.stop }];
      try {
        figures.push(...(await part(run, team.port, (thing) => (opened.push(thing), thing))));
      } finally {
        for (const thing of opened.reverse()) await thing.close();
      }
    }
    return figures;
  },
} satisfies Workload;
