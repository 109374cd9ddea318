import { once } from 'node:events';
import { expect, test } from 'vitest';
import { startWorker } from '../../server/wire/start-worker.ts';

test('starts a TypeScript worker from source', async () => {
  const worker = startWorker(new URL('./fixtures/double.worker.ts', import.meta.url), { workerData: 21 });
  expect(await once(worker, 'message')).toEqual([42]);
});

test('reports a worker that cannot load as an error event', async () => {
  const worker = startWorker(new URL('./fixtures/absent.worker.ts', import.meta.url));
  expect(await once(worker, 'error')).toMatchObject([{ code: 'ERR_MODULE_NOT_FOUND' }]);
});
