import { randomUUID } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import { afterAll, beforeAll, type TestContext } from 'vitest';
import { startServer } from '../../../server/index.ts';
import { loopbackPort } from './ports.ts';
import { prepare } from './sdk-cache.ts';
import { startClient, type ClientOptions, type ConfigName } from './sdk-client.ts';
import { allSdks, sdkNamed, type Sdk } from './sdks.ts';

const chosenSdks = process.env.CONFDESK_COMPAT_SDKS?.split(',').map(sdkNamed) ?? allSdks;

/** Set when the scenarios run against a server that the user started, such as Nacos itself. */
export const otherServer = process.env.CONFDESK_COMPAT_SERVER;

/** The SDKs that this run covers. */
export const sdks = chosenSdks.filter((sdk) => {
  const addresses = Object.values(networkInterfaces()).flat();
  const online = addresses.some((each) => each?.family === 'IPv4' && !each.address.startsWith('127.'));
  if (online || process.env.CI || sdk.name !== 'python@3.2.0') return true;
  console.warn(`Skipping ${sdk.name}: it cannot connect on a machine whose only IPv4 address is loopback.`);
  return false;
});

/** Builds SDKs before any scenario starts, so that no client's own timeouts have to compete with a compiler. */
export function useSdks(): void {
  beforeAll(() => Promise.all(sdks.map((sdk) => prepare(sdk.recipe))).then(() => undefined));
}

/** One server for all of a file's scenarios. Its address is set once they run. */
export function useServer(): { address: string } {
  if (otherServer) return { address: `127.0.0.1:${loopbackPort(otherServer)}` };
  const handle = { address: '' };
  let server: Awaited<ReturnType<typeof startServer>> | undefined;
  beforeAll(async () => {
    server = await startServer();
    handle.address = `127.0.0.1:${server.port}`;
  });
  afterAll(() => server?.close());
  return handle;
}

/** A client that ends with the test. */
export async function clientFor({ onTestFinished }: TestContext, sdk: Sdk, options: ClientOptions) {
  const client = await startClient(sdk, options);
  onTestFinished(client.close);
  return client;
}

/** A name that no other scenario or run uses. It has no extension from which a type could be guessed. */
export const newConfigName = (): ConfigName => ({ dataId: `compat-${randomUUID()}`, group: 'DEFAULT_GROUP' });
