import { expect, test } from 'vitest';
import { reasonFor } from '../../server/model/errors.ts';
import { wordsOf } from '../../server/model/messages/message.ts';

test('a thread that could not start for a lack of file descriptors says so', () => {
  const error = Object.assign(new Error('Worker initialization failure: EMFILE'), { code: 'ERR_WORKER_INIT_FAILED' });
  expect(wordsOf(reasonFor(error))).toContain('too many files open');
});
