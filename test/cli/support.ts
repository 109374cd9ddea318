import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, realpath, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/server.ts';

export const projectRoot = join(import.meta.dirname, '../..');
export const cliPath = join(projectRoot, 'dist/cli.js');

/** On Windows every signal is a kill, so a test that needs a program's clean stop cannot run there. */
export const canStopCleanly = process.platform !== 'win32';

export const removeFolder = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 5 });
/** For a suite, which removes it itself. */
export const newFolder = async () => realpath(await mkdtemp(join(tmpdir(), 'confdesk-')));

/** With links resolved, as a child process sees it: macOS reaches its temporary folder through one. */
export const tempFolder = async () => realpath(await temporaryFolder());

/** Starts a program that is killed, if need be, when the current test ends. */
export function launch(program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));

  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    // A detached program leads a group of its own, which gets the signal as a terminal would send it.
    const running = child.exitCode === null && child.signalCode === null;
    if (running) process.kill(options.detached ? -child.pid! : child.pid!, signal);
    return ended;
  };
  onTestFinished(async () => void (await stop('SIGKILL')));

  const printed = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((resolve, reject) => {
      const check = () => {
        const match = pattern.exec(output.stdout);
        if (match) resolve(match);
      };
      child.stdout.on('data', check);
      check();
      ended.then((end) => reject(new Error(`It ended without printing ${pattern}: ${JSON.stringify(end)}`)), reject);
    });

  return { child, output, ended, stop, printed };
}

export const confdesk = (args: string[], options?: SpawnOptions) =>
  launch(process.execPath, [cliPath, ...args], options);

/** Waits for a launched server's ready line. */
export async function whenReady(program: ReturnType<typeof launch>) {
  const [, address, consoleLink] = await program.printed(/ready on (\S+).*\n\s+Console\s+(\S+)\n/);
  return { ...program, address: address!, consoleLink: consoleLink! };
}

export const serve = (...args: string[]) => whenReady(confdesk(['serve', '--port', '0', ...args]));

export const publish = (address: string, dataId: string, content: string) =>
  fetch(`http://${address}/nacos/v1/cs/configs`, {
    method: 'POST',
    body: new URLSearchParams({ dataId, group: 'DEFAULT_GROUP', content }),
  });

export async function read(address: string, dataId: string) {
  const response = await fetch(`http://${address}/nacos/v1/cs/configs?dataId=${dataId}&group=DEFAULT_GROUP`);
  return response.status === 404 ? undefined : response.text();
}

export async function expectServesConfigs(address: string) {
  expect(await (await publish(address, 'app.yaml', 'greeting: 你好')).text()).toBe('true');
  expect(await read(address, 'app.yaml')).toBe('greeting: 你好');
}

/** The built page and its script are both there. */
export async function expectServesConsole(consoleLink: string) {
  const page = await (await fetch(consoleLink)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)![1]!, consoleLink));
  expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
}

/** Failure as a user should meet it: one line on stderr, and nothing else. */
export function expectOneSentence(
  end: { code: number | null; stdout: string; stderr: string },
  words: string | RegExp,
) {
  expect(end).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^.+\n$/) });
  expect(end.stderr).toMatch(words);
}

/** Holds a free port, low enough to be a Nacos port, for the current test. */
export async function occupyPort(): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  return port < 63_000 ? port : occupyPort();
}

/** Every file's bytes, to show that something left a folder alone. */
export async function contentsOf(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    await Promise.all(files.map(async (file) => [relative(folder, file), await readFile(file, 'base64')])),
  );
}
