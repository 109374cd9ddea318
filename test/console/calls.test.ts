import { expect, test, vi } from 'vitest';
import { keyNamed } from '../support/server.ts';
import { consoleServer } from './test-server.ts';

const key = keyNamed('app.yaml');

test('content comes back unchanged, up to the size limit', async () => {
  const { api } = await consoleServer();
  const start = '\uFEFFa: "😀 %+&"\r\n';
  const content = start + '\n'.repeat(10 * 1024 * 1024 - Buffer.byteLength(start));
  await api.configs.publish.mutate({ ...key, content });
  expect((await api.configs.get.query(key))?.content === content).toBe(true);
  await expect(api.configs.publish.mutate({ ...key, content: `${content}x` })).rejects.toMatchObject({
    data: { httpStatus: 413, failure: { code: 'too-large' } },
  });
});

test("core's errors arrive with their code and facts, and a stale publish or delete changes nothing", async () => {
  const { api, contentOf } = await consoleServer();
  const { md5 } = await api.configs.publish.mutate({ ...key, content: 'a: 1', expectedMd5: '' });
  const conflict = { data: { httpStatus: 409, failure: { code: 'conflict', facts: { currentMd5: md5 } } } };
  await expect(api.configs.publish.mutate({ ...key, content: 'a: 2', expectedMd5: 'stale' })).rejects.toMatchObject(
    conflict,
  );
  await expect(api.configs.remove.mutate({ ...key, seen: [] })).rejects.toMatchObject({ data: { httpStatus: 409 } });
  expect(contentOf('app.yaml')).toBe('a: 1');
});

test('input of the wrong shape is answered with the name of the field', async () => {
  const { api } = await consoleServer();
  await expect(api.configs.publish.mutate({ ...key, content: 7 as any })).rejects.toMatchObject({
    message: expect.stringMatching(/^content: /),
    data: { httpStatus: 400, failure: { code: 'invalid', facts: { field: 'content' } } },
  });
});

test('a surprise is logged in full and answered without its details', async () => {
  const log = vi.fn();
  const { api, server } = await consoleServer({ log });
  const surprise = new Error('private detail');
  vi.spyOn(server.core.namespaces, 'list').mockImplementation(() => {
    throw surprise;
  });
  const error = await api.configs.namespaces.query().catch((failure) => failure);
  expect(error.data.failure.code).toBe('internal');
  expect(JSON.stringify(error.shape)).not.toContain('private detail');
  expect(log).toHaveBeenCalledWith(expect.stringMatching(/configs.namespaces.*private detail/));
});
