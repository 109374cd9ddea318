import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '../compat/support/eventually.ts';
import { freeNacosPort, loopbackPort } from '../compat/support/ports.ts';
import { HttpClient } from './load/http-client.ts';

export interface Server {
  /** Nacos's HTTP port, on 127.0.0.1. */
  port: number;
  /** Absent for a server that was already running. */
  process?: { groupId: number; dataDir: string; startMs: number };
  stop(): Promise<void>;
}

export interface Target {
  name: string;
  /** Resolves once a write can be read back. Each call starts a new, empty server, unless given by address. */
  start(extraArgs?: string[]): Promise<Server>;
}

export const cliPath = join(import.meta.dirname, '../../dist/cli.js');

export const confdesk = started('Confdesk', (port, data) => [
  process.execPath,
  ...[cliPath, 'serve', '--port', port, '--data-dir', data],
]);

export const bareNode = started('Bare Node', (port) => [
  process.execPath,
  ...[join(import.meta.dirname, 'bare-server.mjs'), port],
]);

/** `where` is a loopback address, or a shell command that runs a server in the foreground on `{port}`. */
export function peer(name: string, where: string): Target {
  if (where.includes('{port}')) {
    const { start } = started(
      name,
      (port, data) => [where.replaceAll('{port}', port).replaceAll('{data}', data)],
      true,
    );
    // r-nacos 0.8.8 now and then panics as it starts, and stays up without serving.
    const again = (error: Error) => (console.error(`${name} is being started again. ${error.message}`), start());
    return { name, start: () => start().catch(again) };
  }
  if (/\s/.test(where)) throw new Error(`The start command of ${name} needs {port} where the server's port goes.`);
  const port = loopbackPort(where);
  return {
    name,
    start: () => writeAndRead(port, 10).then(() => ({ port, stop: async () => {} })),
  };
}

function started(name: string, command: (port: string, dataDir: string) => string[], shell = false): Target {
  async function start(extraArgs: string[] = []): Promise<Server> {
    const port = await freeNacosPort();
    const folder = mkdtempSync(join(tmpdir(), 'confdesk-bench-'));
    const [dataDir, logFile] = [join(folder, 'data'), join(folder, 'output.log')];
    mkdirSync(dataDir);
    const log = openSync(logFile, 'w');
    const [program, ...args] = [...command(String(port), dataDir), ...extraArgs];

    const spawnedAt = performance.now();
    const detached = process.platform !== 'win32';
    const child = spawn(program!, args, { shell, detached, stdio: ['ignore', log, log] });
    closeSync(log);
    const exit = new AbortController();
    child.on('exit', (code) => {
      exit.abort(new Error(`${name} exited with ${code}: ${readFileSync(logFile, 'utf8').trim().slice(-500)}`));
    });

    // Synchronous, so that it also works while this process exits. The data is thrown away, so nothing is gained by
    // waiting for an orderly stop.
    function discard(): void {
      process.off('exit', discard);
      child.removeAllListeners('exit');
      try {
        process.kill(detached ? -child.pid! : child.pid!, 'SIGKILL');
      } catch (error: any) {
        if (error.code !== 'ESRCH') throw error;
      }
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    }
    process.on('exit', discard);

    try {
      await writeAndRead(port, 60, exit);
    } catch (error) {
      discard();
      throw error;
    }
    const startMs = performance.now() - spawnedAt;
    return { port, process: { groupId: child.pid!, dataDir, startMs }, stop: async () => discard() };
  }
  return { name, start };
}

async function writeAndRead(port: number, limitSeconds: number, giveUp = new AbortController()): Promise<void> {
  const { signal } = giveUp;
  const problem = `Nothing on port ${port} stored a config in ${limitSeconds} s. Is it up, with authentication off?`;
  const timer = setTimeout(() => giveUp.abort(new Error(problem)), limitSeconds * 1000);
  const client = new HttpClient(port);
  signal.addEventListener('abort', () => client.close());
  try {
    const retry = { signal, intervalMs: 5, timeoutMs: Infinity };
    const content = await eventually(() => client.publish('first'), retry);
    await eventually(() => client.read('first', content), retry);
  } finally {
    clearTimeout(timer);
    client.close();
  }
}
