import { expect, test } from 'vitest';
import { consoleServer } from './test-server.ts';

test('a typed namespace is an id first, then a display name, then a new id', async () => {
  const { api, server } = await consoleServer();
  const { namespaces } = server.core;
  await api.namespaces.create.mutate({ id: '7f3a', name: 'My staging' });
  await api.namespaces.create.mutate({ id: 'b', name: '7f3a' });
  const typed = ['7f3a', 'My staging', '', 'Public', 'null', 'fresh', '开发'];
  const ids = ['7f3a', '7f3a', 'public', 'public', 'public', 'fresh', '开发'];
  expect(typed.map((name) => namespaces.resolve(name))).toEqual(ids);
  expect(() => namespaces.resolve('my dev')).toThrow('No client could ask');
  await api.namespaces.create.mutate({ id: 'c', name: 'My staging' });
  expect(() => namespaces.resolve('My staging')).toThrow('Use one of their IDs: 7f3a, c.');
});

test('the console creates no twin by accident, and no namespace that clients cannot reach', async () => {
  const { api, server } = await consoleServer();
  await api.namespaces.create.mutate({ id: '7f3a', name: 'staging' });
  await expect(api.namespaces.create.mutate({ name: 'staging' })).rejects.toThrow('7f3a is already named staging');
  for (const name of ['Public', 'null', 'NULL']) {
    await expect(api.namespaces.create.mutate({ name })).rejects.toThrow('get the public namespace');
  }
  await expect(api.namespaces.create.mutate({ name: 'my dev' })).rejects.toThrow('No client could ask');
  expect(server.core.namespaces.list().map(({ id }) => id)).toEqual(['public', '7f3a']);
});
