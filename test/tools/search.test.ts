import { expect, test } from 'vitest';
import { consoleServer } from '../console/test-server.ts';

test('the palette finds the exact name among many longer ones', async () => {
  const { api, publish } = await consoleServer();
  await Promise.all(Array.from({ length: 30 }, (_, n) => publish(`a${n}-app.yaml`, 'a: 1')));
  await publish('app.yaml', 'a: 1', 'dev');
  const found = await api.configs.find.query({ text: 'App.yaml' });
  expect([found.length, found[0]]).toMatchObject([20, { dataId: 'app.yaml', namespace: 'dev' }]);
});

test('a search counts its matches in the other namespaces, by name and by content', async () => {
  const { api, publish } = await consoleServer();
  await publish('redis.yaml', 'a: 1');
  await publish('redis.yaml', 'a: 1', 'dev');
  await publish('app.yaml', 'cache: Redis', 'dev');
  await publish('app.yaml', 'cache: none', 'prod');
  expect(await api.configs.elsewhere.query({ namespace: '', text: 'redis' })).toEqual([{ namespace: 'dev', count: 2 }]);
});
