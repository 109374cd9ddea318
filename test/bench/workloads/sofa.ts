import { sofaOffsets } from '../../../server/protocols/sofa/index.ts';
import { freePorts } from '../../compat/support/ports.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { HttpConnection } from '../load/http-connection.ts';
import { inMs, slowestReadDuring, timed } from '../stopwatch.ts';
import type { Run, Workload } from '../workload.ts';

const sizes = [500, 5000];

async function measureSize(run: Run, size: number) {
  const port = await freePorts(Object.values(sofaOffsets));
  const server = await run.target.start(['--sofa', String(port)]);
  const connection = new HttpConnection(port);
  async function call(path: string, expected: string, message?: object) {
    const body = message ? JSON.stringify(message) : '';
    const head = `${message ? 'POST' : 'GET'} ${path} HTTP/1.1\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n`;
    const reply = await connection.send(head + body);
    if (!reply.body.includes(expected)) throw new Error(`${path} was answered ${reply.body.slice(0, 200)}`);
  }
  const succeeded = '"success":true';
  const addresses = Array.from({ length: size }, (_, n) => `10.0.${n >> 8}.${n & 255}`);
  const forEach = (step: (id: string) => Promise<void>) => async () => {
    for (const id of addresses) await step(id);
  };
  const steps = [
    forEach((dataId) =>
      call('/persistentData/put', succeeded, { dataId, instanceId: 'i', group: 'g', version: 1, data: `v${dataId}` }),
    ),
    forEach((id) => call(`/persistentData/query?dataInfoId=${encodeURIComponent(`${id}#@#i#@#g`)}`, `"v${id}"`)),
    () => call('/blacklist/update', succeeded, { FORBIDDEN_PUB: { IP_FULL: addresses } }),
  ];
  try {
    await eventually(() => call('/digest/pushSwitch', 'open'));
    const figures: number[] = [];
    const slowestMs = await slowestReadDuring(server.port, async () => {
      for (const step of steps) figures.push((await timed(step)).ms);
    });
    return [...figures, slowestMs];
  } finally {
    connection.close();
    await server.stop();
  }
}

export default {
  order: 202,
  confdeskOnly: true,
  metrics: sizes.flatMap((size) => {
    const count = size.toLocaleString('en-US');
    const steps = [
      `put ${count} records, one by one`,
      `query ${count} records, one by one`,
      `upload a blacklist of ${count} addresses`,
      `slowest config read during those, at ${count}`,
    ];
    return inMs(steps.map((step) => `SOFA over HTTP: ${step}`));
  }),
  measure: async (run) => [...(await measureSize(run, sizes[0]!)), ...(await measureSize(run, sizes[1]!))],
} satisfies Workload;
