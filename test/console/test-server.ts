import { fileURLToPath } from 'node:url';
import { createConsoleClient } from '../../server/console/client.ts';
import type { ServerOptions } from '../../server/index.ts';
import { author, keyNamed, testServer } from '../support/server.ts';

export const rendererDir = fileURLToPath(new URL('../../dist/renderer', import.meta.url));

/** A server for one test, with a client of its console's API. */
export async function consoleServer(options: ServerOptions = {}) {
  const server = await testServer({ rendererDir, ...options });
  const { configs } = server.core;
  return {
    server,
    api: createConsoleClient(server.consoleUrl, server.consoleToken),
    /** Publishes as someone else would, behind the page's back. */
    publish: (dataId: string, content: string, namespace?: string, group?: string) =>
      configs.publish({ ...keyNamed(dataId, namespace, group), content }, author),
    /** The formal release's text, or undefined. */
    contentOf(dataId: string, namespace?: string, group?: string) {
      const release = configs.get(keyNamed(dataId, namespace, group))?.formal;
      return release && configs.text(release);
    },
  };
}
