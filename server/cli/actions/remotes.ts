import { resolve } from 'node:path';
import { cleanAddress } from '../../client/server-address.ts';
import type { ConsoleClient } from '../../console/client.ts';
import type { FailureData } from '../../console/trpc.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import type { Remote } from '../../tools/remotes/index.ts';
import { note, report, type OutputFlags } from '../output.ts';
import type { LoginFlags } from '../target-options.ts';
import { resolveLogin, resolvePassword } from '../target.ts';
import { columns } from '../terminal-text.ts';
import { withServer } from '../with-server.ts';

export type RemoteFlags = OutputFlags & LoginFlags & { dataDir: string };
export type EditFlags = RemoteFlags & {
  address?: string;
  writable?: boolean;
  readOnly?: boolean;
  sameServer?: boolean;
  otherServer?: boolean;
};

export function list(flags: RemoteFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    const remotes = await api.remotes.list.query();
    if (remotes.length === 0 && !flags.json) note('There are no remotes. Add one with `confdesk remote add`.');
    else report(flags, remotes, tableOf);
  });
}

export function add(name: string, address: string, flags: EditFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    await api.remotes.add.mutate({ name, address, ...routeIn(flags), ...(await resolveLogin(flags)) });
    await finish(api, name, flags);
  });
}

export function set(name: string, flags: EditFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    const { address, username, password, ca, proxy } = flags;
    if ([address, username, password, ca, proxy].some((value) => value !== undefined))
      await signIn(api, await named(api, name), flags);
    await finish(api, name, flags);
  });
}

export function remove(name: string, flags: RemoteFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    await api.remotes.remove.mutate({ name });
    report(flags, { name }, () => `Removed the remote ${name}. The configs that were pulled stay.`);
  });
}

/** The remote that a command names, ready for use. An address that is new becomes a read-only remote of that name. */
export async function openRemote(api: ConsoleClient, given: string | undefined, flags: RemoteFlags): Promise<Remote> {
  const remotes = await api.remotes.list.query();
  const remote =
    given === undefined
      ? theOnly(remotes)
      : (remotes.find(({ name }) => name === given) ??
        remotes.find(({ address }) => address === cleanAddress(given)) ??
        remotes.find(({ name }) => name === cleanAddress(given)));
  if (remote) {
    const changesLogin = flags.password !== undefined || (flags.username ?? remote.username) !== remote.username;
    const changesRoute = flags.ca !== undefined || flags.proxy !== undefined;
    return changesLogin || changesRoute || remote.password === 'missing' ? signIn(api, remote, flags) : remote;
  }
  // A misspelt name, or a data ID in its place, must not be taken for a host and sent a password.
  if (given === undefined || !/:(\d|\/\/)/.test(given)) {
    const known = remotes.length > 0 ? `one of ${remotes.map(({ name }) => name).join(', ')}, or ` : '';
    throw new ConfdeskError(
      'not-found',
      inEnglish(`There is no remote named ${given ?? ''}. Give ${known}an address as HOST:PORT.`),
    );
  }
  const name = cleanAddress(given);
  const added = await api.remotes.add.mutate({
    name,
    address: given,
    ...routeIn(flags),
    ...(await resolveLogin(flags)),
  });
  note(`Added ${name} as a read-only remote.`);
  return added;
}

function theOnly(remotes: Remote[]): Remote | undefined {
  if (remotes.length === 1) return remotes[0];
  const choices = remotes.map(({ name }) => name).join(', ') || 'an address such as nacos.corp:8848';
  throw new ConfdeskError('invalid', inEnglish(`Name the remote: ${choices}.`));
}

async function signIn(api: ConsoleClient, remote: Remote, flags: EditFlags): Promise<Remote> {
  const { name } = remote;
  const { address = remote.address, username = remote.username } = flags;
  const login =
    username === undefined ? await resolveLogin(flags) : { username, password: await resolvePassword(username, flags) };
  const sameServer = flags.otherServer ? false : flags.sameServer;
  try {
    return await api.remotes.edit.mutate({ name, address, ...login, ...routeIn(flags), sameServer, seen: remote });
  } catch (error) {
    const { data, message } = error as { data?: Partial<FailureData>; message: string };
    if (data?.failure?.facts.agreed === undefined) throw error;
    throw new ConfdeskError('conflict', inEnglish(`${message} Add --same-server or --other-server.`));
  }
}

/** The server reads the file, and has another working directory. */
function routeIn({ ca, proxy }: LoginFlags): { caFile?: string; proxy?: string } {
  return { caFile: ca && resolve(ca), proxy };
}

async function named(api: ConsoleClient, name: string): Promise<Remote> {
  const remote = (await api.remotes.list.query()).find((candidate) => candidate.name === name);
  if (!remote) throw new ConfdeskError('not-found', inEnglish(`There is no remote named ${name}.`));
  return remote;
}

async function finish(api: ConsoleClient, name: string, flags: EditFlags): Promise<void> {
  if (flags.writable || flags.readOnly) await api.remotes.setWritable.mutate({ name, writable: !flags.readOnly });
  report(flags, await named(api, name), (remote) => tableOf([remote]));
}

function tableOf(remotes: Remote[]): string {
  const rows = remotes.map(({ name, address, server, username, password, writable, proxy }) => [
    name,
    proxy ? `${address} via ${proxy}` : address,
    server.implementation === 'confdesk' ? 'Confdesk' : `Nacos ${server.version ?? ''}`,
    username === undefined ? '' : `${username} (password ${password === 'missing' ? 'not stored' : `in ${password}`})`,
    writable ? 'writable' : 'read-only',
  ]);
  return columns([['NAME', 'ADDRESS', 'SERVER', 'USER', 'ACCESS'], ...rows]);
}
