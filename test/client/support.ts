import { mkdir, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { ConfigClient, type ConfigClientOptions } from '../../server/client/config-client.ts';
import { listen } from '../../server/net/listen.ts';
import { freeNacosPort } from '../compat/support/ports.ts';

export const named = (dataId: string) => ({ dataId, group: 'DEFAULT_GROUP' });

export function configClient(options: ConfigClientOptions) {
  const client = new ConfigClient(options);
  onTestFinished(() => client.close());
  return client;
}

/** Adds a listener and returns the list that its calls go to. */
export function callsOf(client: ConfigClient, dataId: string) {
  const calls: (string | null)[] = [];
  client.addListener(named(dataId), (content) => calls.push(content));
  return calls;
}

export async function writeDeep(path: string, content: string) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

/** A loopback server that answers as the test says. */
export async function stubServer(handle: RequestListener) {
  const listening = await listen(createServer(handle), '127.0.0.1', 0);
  onTestFinished(() => listening.close());
  return { address: `127.0.0.1:${listening.port}` };
}

/** Its ports were just found free, and lie where the system puts no other test's server. */
export const deadAddress = async () => `127.0.0.1:${await freeNacosPort()}`;
