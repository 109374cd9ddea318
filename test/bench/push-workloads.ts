import { pushRounds, type Protocol } from './load/push.ts';
import { percentile, samples } from './measure.ts';
import type { Workload } from './workload.ts';

const protocolNames = { http: 'HTTP', grpc: 'gRPC' };

export const pushLatency = (order: number, protocol: Protocol): Workload => ({
  order,
  metrics: ['p50', 'p99'].map((rank) => ({
    label: `Publish until one ${protocolNames[protocol]} listener has fetched, ${rank}`,
    unit: 'ms',
    better: 'lower',
  })),
  async measure(run) {
    const times = await samples(run, 200, await pushRounds(run, protocol, 1));
    return [percentile(times, 0.5), percentile(times, 0.99)];
  },
});

/** As on a desk, where the processor has gone to sleep between two requests and little code is hot. */
export const sparsePush = (order: number, protocol: Protocol): Workload => ({
  order,
  ordinaryClients: true,
  metrics: ['p50', 'p99'].map((rank) => ({
    label: `After 20 ms of quiet, publish until one ordinary ${protocolNames[protocol]} listener has fetched, ${rank}`,
    unit: 'ms',
    better: 'lower',
  })),
  async measure(run) {
    const times = await samples({ ...run, warmupSeconds: 0 }, 100, await pushRounds(run, protocol, 1, 20));
    return [percentile(times, 0.5), percentile(times, 0.99)];
  },
});

export const fanOut = (order: number, protocol: Protocol, listeners: number): Workload => ({
  order,
  metrics: [
    {
      label: `Publish until ${listeners.toLocaleString('en-US')} ${protocolNames[protocol]} listeners have fetched, p50`,
      unit: 'ms',
      better: 'lower',
    },
  ],
  measure: async (run) => [percentile(await samples(run, 5, await pushRounds(run, protocol, listeners)), 0.5)],
});
