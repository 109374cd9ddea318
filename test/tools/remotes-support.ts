import { text } from 'node:stream/consumers';
import { followJob } from '../../server/console/follow-job.ts';
import type { Direction, Previewed } from '../../server/model/remote-changes.ts';
import { stubServer } from '../client/support.ts';
import { consoleServer } from '../console/test-server.ts';
import { md5 } from '../support/server.ts';

export const name = 'team';
const ignore = () => undefined;

/** A server that has the given one as its writable remote. */
export async function syncWith(settings: { address: string; username?: string; password?: string }, scope?: string[]) {
  const here = await consoleServer();
  const { remotes, configs } = here.api;
  await remotes.add.mutate({ name, ...settings });
  await remotes.setWritable.mutate({ name, writable: true });
  async function preview(namespaces = scope) {
    const job = await remotes.compare.mutate({ name, scope: namespaces ?? 'all' });
    const { compared } = await followJob(() => remotes.comparison.query(job), ignore);
    return (await remotes.differences.query({ name, namespaces: compared })).differences;
  }
  async function transfer(direction: Direction, items: Previewed[]) {
    const job = await remotes.transfer.mutate({ name, direction, items });
    return followJob(() => remotes.transferred.query(job), ignore);
  }
  /** The rows with their previews, as the review dialog confirms them. */
  const review = (direction: Direction, rows: Previewed[]) =>
    Promise.all(rows.map(async (row) => ({ ...row, ...(await remotes.sides.query({ name, direction, row })) })));
  const undo = (outcome: { undo?: string }) => configs.undo.mutate({ undo: outcome.undo! });
  return { here, remotes, preview, review, transfer, undo };
}

export async function pair() {
  const team = await consoleServer();
  return { team, ...(await syncWith({ address: team.server.address })) };
}

/** Nacos's admin API for the namespace `public`, with a plugin that encrypts `cipher-` configs. */
export async function fakeNacos(version: string) {
  const configs = new Map<string, Record<string, string>>();
  const writes: { casMd5?: unknown }[] = [];
  const faults = { dropsReplies: false, dropsReads: false };
  const { address } = await stubServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://nacos.test');
    const answer = (data: unknown) =>
      void response.end(JSON.stringify(/v3|namespace/.test(pathname) ? { data } : data));
    if (pathname.endsWith('/state')) return answer({ version });
    if (pathname.endsWith('/login')) return void response.writeHead(403).end();
    if (pathname.includes('namespace')) return answer([{ namespace: '' }]);
    if (request.method === 'POST') {
      const form = Object.fromEntries(new URLSearchParams(await text(request)));
      const stored = form.dataId!.startsWith('cipher-') ? `sealed ${writes.length}` : form.content!;
      configs.set(form.dataId!, { ...form, md5: md5(stored) });
      writes.push({ casMd5: request.headers.casmd5 });
      return faults.dropsReplies ? void request.socket.destroy() : answer(true);
    }
    if (faults.dropsReads && writes.length > 0) return void request.socket.destroy();
    if (searchParams.has('pageNo')) return answer({ totalCount: configs.size, pageItems: [...configs.values()] });
    const config = configs.get(searchParams.get('dataId')!);
    return config ? answer(config) : void response.end();
  });
  return { address, configs, writes, faults };
}
