import { once } from 'node:events';
import { expect, test } from 'vitest';
import { ConfdeskError } from '../../server/model/errors.ts';
import { startWorker } from '../../server/runtime/start-worker.ts';
import { Thread } from '../../server/runtime/threads.ts';

test('starts a TypeScript worker from source', async () => {
  const worker = startWorker(new URL('./fixtures/double.worker.ts', import.meta.url), { workerData: 21 });
  expect(await once(worker, 'message')).toEqual([42]);
});

test('reports a worker that cannot load as an error event', async () => {
  const worker = startWorker(new URL('./fixtures/absent.worker.ts', import.meta.url));
  expect(await once(worker, 'error')).toMatchObject([{ code: 'ERR_MODULE_NOT_FOUND' }]);
});

const source = new URL('./fixtures/calls.worker.ts', import.meta.url);

test('calls cross in both directions, errors keep their fields, and a stop fails the calls under way', async () => {
  const thread = new Thread<any>(source, { hostFunctions: { base: () => 40 } });
  expect(await thread.calls.addToBase(2)).toBe(42);
  const refusal = await thread.calls.refuse().catch((error: unknown) => error);
  expect(refusal).toBeInstanceOf(ConfdeskError);
  expect(refusal).toMatchObject({
    code: 'invalid',
    reason: { values: { encoding: 'x' } },
    facts: { field: 'encoding' },
  });
  const hanging = thread.calls.hang().catch((error: unknown) => error);
  await thread.stop();
  expect(await hanging).toMatchObject({ code: 'stopped' });
});

test('a crash fails the calls under way, and is reported', async () => {
  const crashes: unknown[] = [];
  const thread = new Thread<any>(source, { onCrash: (error) => crashes.push(error) });
  await expect(thread.calls.crash()).rejects.toThrow('crashed');
  expect(crashes).toMatchObject([{ message: 'crashed' }]);
});
