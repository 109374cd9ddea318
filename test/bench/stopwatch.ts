/** For workloads that time one step after another on a server of their own, and watch for stalls meanwhile. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { cliPath } from './targets.ts';
import type { Metric } from './workload.ts';

export async function timed<Result>(work: () => Promise<Result>): Promise<{ ms: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

/** Runs the built command, and gives its output. Throws unless it succeeds. */
export async function runCli(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [cliPath, ...args], { maxBuffer: Infinity })).stdout;
}

/** One metric in milliseconds for each label. */
export const inMs = (labels: readonly string[]): Metric[] =>
  labels.map((label) => ({ label, unit: 'ms', better: 'lower' }));

const readInALoop = `
const { parentPort, workerData: url } = require('node:worker_threads');
const { get } = require('node:http');
let [slowestMs, ending] = [undefined, false];
parentPort.once('message', () => (ending = true));
(function read() {
  const askedAt = performance.now();
  get(url, (response) => response.resume().on('end', () => {
    if (slowestMs === undefined) parentPort.postMessage((slowestMs = 0));
    else slowestMs = Math.max(slowestMs, performance.now() - askedAt);
    if (ending) parentPort.postMessage(slowestMs);
    else setTimeout(read, 2);
  }));
})();`;

/**
 * The slowest config read while `work` runs, which bounds the server's longest stall. A thread does the reading, so
 * that parsing a large answer in this process does not count.
 */
export async function slowestReadDuring(port: number, work: () => Promise<unknown>): Promise<number> {
  const url = `http://127.0.0.1:${port}/nacos/v1/cs/configs?dataId=first&group=CONFDESK_BENCH`;
  const reader = new Worker(readInALoop, { eval: true, workerData: url, execArgv: [] });
  try {
    await once(reader, 'message');
    await work();
    reader.postMessage('end');
    return (await once(reader, 'message'))[0];
  } finally {
    await reader.terminate();
  }
}
