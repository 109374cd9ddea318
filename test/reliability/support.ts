import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { bundleProgram } from '../../build/bundle.ts';
import { root } from '../../build/paths.ts';
import type { Server, ServerOptions } from '../../server/index.ts';
import { temporaryFolder } from '../support/server.ts';
import type { Usage } from './measured-server.ts';

/** `CONFDESK_<name>` makes a run longer or different. */
export const setting = (name: string, otherwise: number) => Number(process.env[`CONFDESK_${name}`] ?? otherwise);

export const seed = setting('SEED', 1);

/** A small linear congruential generator: the same seed gives the same choices everywhere. */
export function randomFrom(state: number) {
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] };
}

let bundle: Promise<string> | undefined;

/** Bundled once for each test process, because loading it from source takes longer than most of its tests. */
const measuredServer = () =>
  (bundle ??= bundleProgram(
    join(import.meta.dirname, 'measured-server.ts'),
    join(root, `.cache/measured-server-${process.env.VITEST_POOL_ID}`),
  ));

/** A real server process, so that it can be killed and its memory is its own. It must log nothing unless `mayLog`. */
export async function serverProcess(options: ServerOptions = {}, mayLog?: RegExp) {
  const settings = JSON.stringify({ sdkHome: await temporaryFolder(), ...options });
  const child = fork(await measuredServer(), [settings], {
    execArgv: ['--expose-gc'],
    stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
  });
  let logged = '';
  child.stderr!.setEncoding('utf8').on('data', (text) => (logged += text));
  const exited = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
    expect(logged.split('\n').filter((line) => line !== '' && !mayLog?.test(line))).toEqual([]);
  });
  const answer = async () =>
    (await Promise.race([once(child, 'message'), exited.then(() => expect.fail(`The server ended. ${logged}`))]))[0];
  const ports: Pick<Server, 'port' | 'grpcPort' | 'polarisPort' | 'consolePort' | 'consoleToken'> = await answer();
  return {
    ...ports,
    child,
    exited,
    usage: (wait: { afterMs?: number } = {}): Promise<Usage> => (child.send(wait), answer()),
  };
}
