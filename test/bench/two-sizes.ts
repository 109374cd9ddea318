/** Workloads that time the steps of a feature at two sizes, each size on a new server. */
import assert from 'node:assert';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findRunningServer } from '../../server/cli/running-server.ts';
import type { ConsoleClient } from '../../server/console/client.ts';
import { eventually } from '../compat/support/eventually.ts';
import { inMs, runCli, slowestReadDuring, timed } from './stopwatch.ts';
import type { Target } from './targets.ts';
import type { Workload } from './workload.ts';

export interface Bench<Step extends string> {
  size: number;
  target: Target;
  port: number;
  api: ConsoleClient;
  consoleLink: string;
  /** Empty at first. */
  folder: string;
  /** Runs `confdesk` on the server's data folder, and resolves with what it printed. */
  cli(...args: string[]): Promise<string>;
  time<Result>(step: Step, work: () => Promise<Result>): Promise<Result>;
  /** For a step that takes its own time. */
  record(step: Step, work: () => Promise<number>): Promise<void>;
  /** Runs when this size is done. */
  defer(close: () => unknown): void;
}

interface Definition<Step extends string> {
  order: number;
  sizes: readonly [number, number];
  /** A label for each step. `{size}` stands for the size, and `{size/100}` for a hundredth of it. */
  steps: Record<Step, string>;
  run(bench: Bench<Step>): Promise<void>;
}

type Figures = Map<string, { ms: number; slowestReadMs: number }>;

export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  if (actual !== expected)
    throw new Error(`${what}: expected ${`${expected}`.slice(0, 80)}, got ${`${actual}`.slice(0, 80)}.`);
}

/** Gives three figures for each step: its time at each size, and the slowest config read during the larger one. */
export function atTwoSizes<Step extends string>(definition: Definition<Step>): Workload {
  const { order, sizes, steps } = definition;
  const spell = (label: string, size: number) =>
    label.replace(/\{size(?:\/(\d+))?\}/g, (_, divisor = 1) => (size / divisor).toLocaleString('en'));
  return {
    order,
    confdeskOnly: true,
    metrics: inMs(
      Object.values<string>(steps).flatMap((label) => [
        ...sizes.map((size) => spell(label, size)),
        `${spell(label, sizes[1])}: slowest config read meanwhile`,
      ]),
    ),
    async measure({ target }) {
      const small = await measureSize(definition, target, sizes[0]);
      const large = await measureSize(definition, target, sizes[1]);
      return Object.keys(steps).flatMap((id) => [small.get(id)?.ms, large.get(id)?.ms, large.get(id)?.slowestReadMs]);
    },
  };
}

async function measureSize<Step extends string>({ run }: Definition<Step>, target: Target, size: number) {
  const figures: Figures = new Map();
  const server = await target.start();
  const { port } = server;
  const { dataDir } = server.process!;
  const folder = await mkdtemp(join(tmpdir(), 'confdesk-bench-'));
  const closers: (() => unknown)[] = [];

  async function record(step: Step, work: () => Promise<number>) {
    let ms = 0;
    const slowestReadMs = await slowestReadDuring(port, async () => (ms = await work()));
    figures.set(step, { ms, slowestReadMs });
  }
  async function time<Result>(step: Step, work: () => Promise<Result>) {
    let result!: Result;
    await record(step, async () => (await timed(async () => (result = await work()))).ms);
    return result;
  }
  const cli = (...args: string[]) => runCli(...args, '--data-dir', dataDir);

  try {
    // The console opens just after the port that the target waits for.
    const { api, consoleLink } = await eventually(async () => (await findRunningServer(dataDir)) ?? assert.fail());
    await run({ size, target, port, api, consoleLink, folder, cli, time, record, defer: (end) => closers.push(end) });
    return figures;
  } finally {
    for (const close of closers.reverse()) await close();
    await server.stop();
    await rm(folder, { recursive: true, force: true });
  }
}
