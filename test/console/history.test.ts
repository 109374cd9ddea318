import { expect, test } from 'vitest';
import { author, keyNamed, temporaryFolder } from '../support/server.ts';
import { consoleServer } from './test-server.ts';

test('a rollback names its source, also after a restart, and a publish of the same text does not', async () => {
  const [key, dataDir] = [keyNamed('app.yaml'), await temporaryFolder()];
  const { server, publish } = await consoleServer({ dataDir });
  for (const content of ['v: 1', 'v: 2', 'v: 1']) await publish('app.yaml', content);
  await server.core.configs.restore(key, server.core.configs.history(key)[1]!.id, author);
  await server.close();
  const { versions } = await (await consoleServer({ dataDir })).api.history.list.query({ ...key, limit: 10 });
  expect(versions.map(({ restoredFrom }) => restoredFrom)).toEqual([2, undefined, undefined, undefined]);
});
