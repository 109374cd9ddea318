import { expect, test } from 'vitest';
import { resolveTarget } from '../../server/cli/target.ts';
import { temporaryFolder, testServer } from '../support/server.ts';

test("a data folder that was named stands for its own server, never for the default port's", async () => {
  const dataDir = await temporaryFolder();
  await expect(resolveTarget({ dataDir })).rejects.toThrow('No server is running');
  const { address } = await testServer({ dataDir });
  expect(await resolveTarget({ dataDir })).toEqual({ serverAddr: address });
});
