import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { GrpcClient } from './load/grpc-client.ts';
import { HttpClient } from './load/http-client.ts';
import { OrdinaryGrpcClient, OrdinaryHttpClient } from './load/ordinary-clients.ts';
import type { Server, Target } from './targets.ts';

export interface Metric {
  label: string;
  unit: string;
  better: 'higher' | 'lower';
}

/** The default export of each file in workloads/. The file's name is the workload's. */
export interface Workload {
  /** Workloads share one server per target and run in rising order. Memory after load is read at 100. */
  order: number;
  confdeskOnly?: boolean;
  /** Connects through Node's own HTTP clients instead of the load generator's sockets. */
  ordinaryClients?: boolean;
  metrics: Metric[];
  /** One figure per metric, or none if this target cannot be measured. Throws on a wrong answer. */
  measure(run: Run): Promise<(number | undefined)[]>;
}

export type NamedWorkload = Workload & { name: string };

export interface Run {
  target: Target;
  server: Server;
  warmupSeconds: number;
  seconds: number;
  /** A new connection to the server, which is closed when the workload ends. */
  http(): HttpClient;
  grpc(): Promise<GrpcClient>;
}

export type Outcome = { figures: (number | undefined)[] } | { error: string };

const folder = new URL('workloads/', import.meta.url);
export const workloadNames = readdirSync(folder)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));

export async function loadWorkloads(names: string[]): Promise<NamedWorkload[]> {
  const load = async (name: string) => ({ name, ...(await import(new URL(`${name}.ts`, folder).href)).default });
  return (await Promise.all(names.map(load))).sort((a, b) => a.order - b.order);
}

/** A wrong answer or a stall is that workload's outcome for that target, and the benchmark goes on. */
export async function runWorkload(workload: Workload, settings: Omit<Run, 'http' | 'grpc'>): Promise<Outcome> {
  const clients: { close(): void }[] = [];
  let ended = false;
  function open<Client extends { close(): void }>(Kind: new (port: number) => Client): Client {
    if (ended) throw new Error('The workload has ended.');
    const client = new Kind(settings.server.port);
    clients.push(client);
    return client;
  }

  const limitSeconds = 2 * (settings.warmupSeconds + settings.seconds) + 180;
  let timer: NodeJS.Timeout | undefined;
  const stalled = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`Not finished after ${limitSeconds} s.`)), limitSeconds * 1000);
  });
  try {
    const [Http, Grpc] = workload.ordinaryClients ? [OrdinaryHttpClient, OrdinaryGrpcClient] : [HttpClient, GrpcClient];
    const run = { ...settings, http: () => open(Http), grpc: () => open(Grpc).register() };
    return { figures: await Promise.race([workload.measure(run), stalled]) };
  } catch (error) {
    return { error: (error as Error).message };
  } finally {
    ended = true;
    clearTimeout(timer);
    for (const client of clients) client.close();
  }
}
