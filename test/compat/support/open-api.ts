import { createHash } from 'node:crypto';
import { eventually } from './eventually.ts';
import type { ConfigName } from './sdk-client.ts';

export const md5 = (content: string) => createHash('md5').update(content).digest('hex');

/** The operator's side of a scenario. It uses only Nacos's v1 HTTP API, so the scenarios also run against Nacos. */
export function openApi(address: string, tenant = '') {
  async function request(method: string, path: string, fields: object, headers?: Record<string, string>) {
    const form = new URLSearchParams({ tenant, ...fields });
    const url = `http://${address}/nacos/v1/cs/configs${path}`;
    const reply = await (method === 'POST'
      ? fetch(url, { method, headers, body: form })
      : fetch(`${url}?${form}`, { method, headers }));
    // Not text(), which drops a byte-order mark.
    const body = Buffer.from(await reply.arrayBuffer()).toString();
    if (!reply.ok) throw new Error(`${method} ${url} answered ${reply.status}: ${body}`);
    return body;
  }

  return {
    get: (name: ConfigName) => request('GET', '', name),
    detail: async (name: ConfigName) => JSON.parse(await request('GET', '', { ...name, show: 'all' })),
    publish: (name: ConfigName, content: string) => request('POST', '', { ...name, content }),
    publishBeta: (name: ConfigName, content: string, betaIps: string) =>
      request('POST', '', { ...name, content }, { betaIps }),
    stopBeta: (name: ConfigName) => request('DELETE', '', { ...name, beta: 'true' }),
    remove: (name: ConfigName) => request('DELETE', '', name),
    /** Waits until the server lists a listener that holds `content`, and returns that listener's IP address. */
    untilListening: (name: ConfigName, content: string | null) =>
      eventually(async () => {
        const listing = await request('GET', '/listener', name);
        const held = content === null ? '' : md5(content);
        const found = Object.entries(JSON.parse(listing).lisentersGroupkeyStatus).find((entry) => entry[1] === held);
        if (!found) throw new Error(`No listener on ${name.dataId} holds the MD5 "${held}": ${listing}`);
        return found[0];
      }),
  };
}
