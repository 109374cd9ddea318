import { setTimeout as sleep } from 'node:timers/promises';
import { readRunningServer } from '../../../server/data-folder.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { freePorts } from '../../compat/support/ports.ts';
import { asHttp, polarisOverGrpc, type PolarisCaller } from '../../support/polaris.ts';
import { cpuPerStep } from '../cpu-per-step.ts';
import { HttpConnection } from '../load/http-connection.ts';
import { percentile } from '../measure.ts';
import { slowestReadDuring, timed } from '../stopwatch.ts';
import type { Metric, Run, Workload } from '../workload.ts';

const sizes = [1000, 10_000];
const smallGroupSize = 20;
const lanes = 16;
const secondsPerRate = 1;

function polarisOverKeptHttp({ polarisPort }: { polarisPort: number }): PolarisCaller {
  const connection = new HttpConnection(polarisPort);
  return {
    async call(name, message) {
      const { method, path, body } = asHttp(name, message);
      const head = `${method} ${path} HTTP/1.1\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n`;
      return JSON.parse(Buffer.from((await connection.send(head + body)).body, 'latin1').toString());
    },
    close: () => connection.close(),
  };
}

const transports = { HTTP: polarisOverKeptHttp, gRPC: polarisOverGrpc };
const fileIn = (group: string, n: number) => ({ namespace: 'default', group, fileName: `conf/订单-${n}/app.yaml` });
const contentOf = (n: number) => `# 第 ${n} 号\n${'feature:\n  enabled: true\n'.repeat(40)}`;

function check(holds: boolean, answer: any): void {
  if (!holds) throw new Error(`Wrong answer: ${JSON.stringify(answer).slice(0, 200)}`);
}

async function publish({ call }: PolarisCaller, file: object, content: string) {
  const answer = await call('UpsertAndPublishConfigFile', { ...file, content });
  check(answer.code === 200000, answer);
}

async function read({ call }: PolarisCaller, file: object, content: string): Promise<number> {
  const answer = await call('GetConfigFile', file);
  check(answer.configFile?.content === content, answer);
  return Number(answer.configFile.version);
}

async function list({ call }: PolarisCaller, group: string, count: number, revision?: string) {
  const answer = await call('Discover', { type: 'CONFIG_FILE_Names', configFile: fileIn(group, 0), revision });
  check(
    revision ? answer.code === 200001 : (answer.configFileNames ?? answer.config_file_names).length === count,
    answer,
  );
  return answer.revision as string;
}

async function medianMs(work: () => Promise<unknown>) {
  const times: number[] = [];
  while (times.length < 3) times.push((await timed(work)).ms);
  return percentile(times, 0.5);
}

/** Go processes: each has labels of its own, which it sends only when it fetches. Each fetches and watches again. */
async function pushToApps(connect: () => PolarisCaller, count: number, name: string) {
  const [publisher, file] = [connect(), fileIn(`pushed-${name}`, 0)];
  await publish(publisher, file, contentOf(0));
  const apps: { hear(content: string): Promise<void> }[] = [];
  for (let n = 0; n < count; n++) {
    const caller = connect();
    const fetch = (content: string) =>
      read(caller, { ...file, tags: [{ key: 'CLIENT_ID', value: name + n }] }, content);
    const watch = (version: number) =>
      caller.call('WatchConfigFiles', { watchFiles: [{ ...file, version }] }).catch((error) => error.message);
    let change = watch(await fetch(contentOf(0)));
    apps.push({
      async hear(content) {
        const answer = await change;
        check(answer.code === 200000, answer);
        change = watch(await fetch(content));
      },
    });
  }
  const times: number[] = [];
  for (let round = 1; round <= 3; round++) {
    await sleep(50 + count / 5);
    const content = contentOf(round);
    const heard = () => Promise.all([publish(publisher, file, content), ...apps.map((app) => app.hear(content))]);
    times.push((await timed(heard)).ms);
  }
  return percentile(times, 0.5);
}

async function measureSize(run: Run, size: number) {
  const polarisPort = await freePorts([0, 1, 3]);
  const server = await run.target.start(['--polaris', String(polarisPort)]);
  const figures: (number | undefined)[] = [];
  try {
    // It is written last, once every port is open.
    await eventually(async () => (await readRunningServer(server.process!.dataDir))!.port);
    for (const [name, open] of Object.entries(transports)) {
      const opened: PolarisCaller[] = [];
      const connect = () => opened[opened.push(open({ polarisPort })) - 1]!;
      const callers = Array.from({ length: lanes }, connect);
      const first = callers[0]!;
      let turn = 0;
      const cpu = (step: (caller: PolarisCaller, n: number) => Promise<unknown>) =>
        cpuPerStep(
          server.process!.groupId,
          secondsPerRate,
          callers.map((caller) => () => step(caller, turn++)),
        );
      if (figures.length === 0) {
        const fill = async (caller: PolarisCaller) => {
          for (let n = turn++; n < size; n = turn++) await publish(caller, fileIn('large', n), contentOf(n));
        };
        await Promise.all(callers.map(fill));
        for (let n = 0; n < smallGroupSize; n++) await publish(first, fileIn('small', n), contentOf(n));
        // Or saving them to SQL would count as the cost of the first reads.
        await sleep(1500);
      }
      const revision = await list(first, 'small', smallGroupSize);
      figures.push(
        await cpu((caller, n) => read(caller, fileIn('large', n % size), contentOf(n % size))),
        await cpu((caller, n) => publish(caller, fileIn('written', n % 100), contentOf(n))),
        await cpu((caller) => list(caller, 'small', smallGroupSize, revision)),
      );

      const large = '名称: 值 "x"\n'.repeat(size * 60);
      const watchFiles = Array.from({ length: size }, (_, n) => ({ ...fileIn('large', n), version: 1 }));
      const slowestMs = await slowestReadDuring(server.port, async () => {
        figures.push(
          await medianMs(() => list(first, 'large', size)),
          await medianMs(() => first.call('WatchConfigFiles', { watchFiles }).then((a) => check(a.code === 200000, a))),
          await medianMs(() => publish(first, fileIn('big', 0), large + ++turn)),
          await pushToApps(connect, size / 5, name),
        );
      });
      figures.push(slowestMs);
      for (const caller of opened) caller.close();
    }
    return figures;
  } finally {
    await server.stop();
  }
}

function metricsOf(transport: string, size: number): Metric[] {
  const [files, apps] = [size, size / 5].map((count) => count.toLocaleString('en-US'));
  return [
    ['µs', `server CPU per read among ${files} files`],
    ['µs', `server CPU per publish among ${files} files`],
    ['µs', `server CPU per discovery of an unchanged group of ${smallGroupSize} among ${files} files`],
    ['ms', `discover a group of ${files} files`],
    ['ms', `a watch of ${files} files`],
    ['ms', `publish ${size / 1000} MB of Chinese text`],
    ['ms', `publish until ${apps} labelled apps have fetched`],
    ['ms', `slowest Nacos read during the last four, at ${files} files`],
  ].map(([unit, what]) => ({ label: `Polaris over ${transport}: ${what}`, unit: unit!, better: 'lower' }));
}

export default {
  order: 200,
  confdeskOnly: true,
  metrics: sizes.flatMap((size) => Object.keys(transports).flatMap((transport) => metricsOf(transport, size))),
  async measure(run) {
    const figures = [];
    for (const size of sizes) figures.push(...(await measureSize(run, size)));
    return figures;
  },
} satisfies Workload;
