import { rm } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { doctor } from '../../server/cli/actions/doctor.ts';
import { resolveTarget } from '../../server/cli/target.ts';
import { temporaryFolder, testServer } from '../support/server.ts';

test("a data folder that was named stands for its own server, never for the default port's", async () => {
  const dataDir = await temporaryFolder();
  await expect(resolveTarget({ dataDir })).rejects.toThrow('No server is running');
  const { address } = await testServer({ dataDir });
  expect(await resolveTarget({ dataDir })).toEqual({ serverAddr: address });
});

test('a server whose data folder was deleted is not said to have stopped', async () => {
  const dataDir = await temporaryFolder();
  await testServer({ dataDir, log: () => undefined });
  await rm(dataDir, { recursive: true });
  const known = `${dataDir} does not exist, so no server can be found there, even if one that used it still runs.`;
  await expect(doctor({ dataDir })).rejects.toThrow(known);
  await expect(resolveTarget({ dataDir })).rejects.toThrow(known);
});
