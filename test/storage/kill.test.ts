import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { pauseMs } from '../../server/storage/embedded/upkeep.ts';
import { serverProcess, setting } from '../reliability/support.ts';
import { nacosHttp } from '../support/http.ts';
import { temporaryFolder } from '../support/server.ts';

const rounds = setting('KILL_ROUNDS', 4);
const writers = [...Array(12).keys()].map((index) => ({ dataId: `writer-${index}`, group: 'G' }));
/** Large enough that checkpoints and history clean-up run during the test. */
const contentOf = (count: number) => `${count} `.padEnd(60_000, 'x');

test('kill -9 under concurrent writes loses no acknowledged write', { timeout: rounds * 30_000 }, async () => {
  const dataDir = await temporaryFolder();
  const acknowledged = writers.map(() => 0);
  let interruptedCheckpoints = 0;
  for (let round = 0; round <= rounds; round++) {
    const { child, exited, port } = await serverProcess({ dataDir }, /Dropped an unfinished write/);
    const call = nacosHttp({ port });
    for (const [index, query] of round > 0 ? writers.entries() : []) {
      const { status, text } = await call('GET', '/v1/cs/configs', { query });
      const stored = status === 404 ? 0 : parseInt(text, 10);
      expect([0, 1], `round ${round}`).toContain(stored - acknowledged[index]);
      if (stored > 0) expect(text === contentOf(stored)).toBe(true);
      acknowledged[index] = stored;
    }

    let untilKill = 100 + ((round * 67) % 150);
    // A pause begins a checkpoint if one is due, and the kill comes some writes into it.
    const pauseAt = round % 3 === 0 ? undefined : 13 + ((round * 7) % 60);
    let pause;
    const write = async (key, index: number) => {
      while (true) {
        const form = { ...key, content: contentOf(acknowledged[index] + 1) };
        const reply = await call('POST', '/v1/cs/configs', { form }).catch(() => undefined);
        if (!reply) return;
        expect(reply.text).toBe('true');
        acknowledged[index]++;
        if (--untilKill === 0) child.kill('SIGKILL');
        if (untilKill === pauseAt) pause = sleep(pauseMs + 20);
        await pause;
      }
    };
    await Promise.all(writers.map(write));
    expect(await exited).toEqual([null, 'SIGKILL']);
    const segments = (await readdir(dataDir)).filter((name) => name.endsWith('.journal'));
    if (segments.length > 1) interruptedCheckpoints++;
  }
  if (rounds < 50) return;
  console.log(`${interruptedCheckpoints} kills left a checkpoint unfinished.`);
  expect(interruptedCheckpoints).toBeGreaterThan(0);
});
