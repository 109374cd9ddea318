import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { nacosHttp } from '../support/http.ts';
import { temporaryFolder } from '../support/server.ts';

const rounds = Number(process.env.CONFDESK_KILL_ROUNDS ?? 6);
const writers = [...Array(12).keys()].map((index) => ({ dataId: `writer-${index}`, group: 'G' }));
/** Large enough that checkpoints and history clean-up run during the test. */
const contentOf = (count: number) => `${count} `.padEnd(60_000, 'x');

async function serve(dataDir: string) {
  const script = `
    const { startServer } = await import(${JSON.stringify(new URL('../../server/index.ts', import.meta.url))});
    console.log((await startServer({ dataDir: process.argv[1] })).port);`;
  const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const [port] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => expect.fail('The server did not start.')),
  ]);
  return { child, exited, call: nacosHttp({ port: Number(port) }) };
}

test('kill -9 under concurrent writes loses no acknowledged write', { timeout: rounds * 30_000 }, async () => {
  const dataDir = await temporaryFolder();
  const acknowledged = writers.map(() => 0);
  for (let round = 0; round <= rounds; round++) {
    const { child, exited, call } = await serve(dataDir);
    for (const [index, query] of round > 0 ? writers.entries() : []) {
      const { status, text } = await call('GET', '/v1/cs/configs', { query });
      const stored = status === 404 ? 0 : parseInt(text, 10);
      expect([0, 1], `round ${round}`).toContain(stored - acknowledged[index]);
      if (stored > 0) expect(text === contentOf(stored)).toBe(true);
      acknowledged[index] = stored;
    }

    let untilKill = 100 + ((round * 67) % 150);
    const write = async (key, index: number) => {
      while (true) {
        const form = { ...key, content: contentOf(acknowledged[index] + 1) };
        const reply = await call('POST', '/v1/cs/configs', { form }).catch(() => undefined);
        if (!reply) return;
        expect(reply.text).toBe('true');
        acknowledged[index]++;
        if (--untilKill === 0) child.kill('SIGKILL');
      }
    };
    await Promise.all(writers.map(write));
    expect(await exited).toEqual([null, 'SIGKILL']);
  }
});
