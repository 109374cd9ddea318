import { expect, onTestFinished, test } from 'vitest';
import { ConfigClient } from '../../server/client/config-client.ts';
import { testServer } from '../support/server.ts';

test.each([
  ['http', undefined, 'confdesk'],
  ['grpc', undefined, 'confdesk'],
  ['http', 'one', 'java'],
  ['grpc', 'one', 'java'],
] as const)('over %s, a client with the simulated id %s shows as %s', async (protocol, simulatedId, sdk) => {
  const { address, core } = await testServer();
  const client = new ConfigClient({ serverAddr: address, protocol, simulatedId });
  onTestFinished(() => client.close());
  await client.read({ group: 'G', dataId: 'a' });
  expect(core.clients.list()).toMatchObject([{ identity: { sdk, sdkVersion: expect.stringMatching(/^\d/) } }]);
});
