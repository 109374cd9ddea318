import { parentPort, workerData } from 'node:worker_threads';
import { ConfdeskError, describeFailure } from '../../errors.ts';
import { Fleet, type FleetOptions } from './fleet.ts';
import type { Call, Reply } from './messages.ts';

/** However busy the clients are, the server's thread hears of it ten times a second at most. */
const noticeMs = 100;

let notice: NodeJS.Timeout | undefined;
const fleet = new Fleet({
  ...(workerData as FleetOptions),
  onChange() {
    notice ??= setTimeout(() => {
      notice = undefined;
      send({});
    }, noticeMs);
  },
});

function send(reply: Omit<Reply, 'summary'>): void {
  parentPort?.postMessage({ ...reply, summary: fleet.summary() } satisfies Reply);
}

async function answer({ id, method, args }: Call): Promise<void> {
  try {
    send({ id, result: await (fleet[method] as (...given: readonly unknown[]) => unknown).call(fleet, ...args) });
  } catch (error) {
    const expected = error instanceof ConfdeskError ? { code: error.code, facts: error.facts } : {};
    send({ id, failure: { ...expected, message: describeFailure(error) } });
  }
}

parentPort?.on('message', (call: Call) => void answer(call));
