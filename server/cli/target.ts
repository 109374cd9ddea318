import type { AdminClient } from '../client/admin/index.ts';
import type { Credentials } from '../client/login.ts';
import type { Route } from '../client/route.ts';
import { defaultServerPort, shareAServer } from '../client/server-address.ts';
import { readRunningServer } from '../data-folder.ts';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';
import type { Remote } from '../tools/remotes/index.ts';
import { askPassword, canAsk } from './ask.ts';
import { defaultDataDir } from './default-data-dir.ts';
import { findRunningServer, notRunning } from './running-server.ts';
import { passwordVariable, usernameVariable, type LoginFlags, type TargetFlags } from './target-options.ts';

/** Options for any client in client/. */
export interface ServerLogin extends Credentials, Route {
  readonly serverAddr: string;
}

/**
 * The server that the flags name, else the data folder's running server, else the default port. Whatever has that port
 * is not the server of a folder that the user named, so that is refused unless the caller can do without a server.
 */
export async function resolveTarget(flags: TargetFlags, { optional = false } = {}): Promise<ServerLogin> {
  if (flags.server !== undefined) {
    const remotes = await (await findRunningServer(flags.dataDir))?.api.remotes.list.query();
    return serverNamed(flags.server, flags, remotes ?? []);
  }
  const running = await readRunningServer(flags.dataDir);
  if (!running && !optional && flags.dataDir !== defaultDataDir()) throw notRunning(flags.dataDir);
  const port = running?.port ?? defaultServerPort;
  // The variables are meant for a team's server, not for whichever program has this port.
  return { serverAddr: `127.0.0.1:${port}`, ...(flags.username !== undefined && (await resolveLogin(flags))) };
}

/** The saved remotes that an address leads to. */
export function remotesAt(address: string, remotes: readonly Remote[]): Remote[] {
  return remotes.filter((remote) => shareAServer(remote.address, address));
}

/** A saved remote at this address lends its certificate authority and proxy, unless the flags give others. */
async function serverNamed(serverAddr: string, flags: LoginFlags, remotes: readonly Remote[]): Promise<ServerLogin> {
  const [saved] = remotesAt(serverAddr, remotes);
  const ca = flags.ca ? await (await import('../client/ca-file.ts')).readCaFile(flags.ca) : saved?.ca;
  return { serverAddr, ca, proxy: flags.proxy ?? saved?.proxy, ...(await resolveLogin(flags)) };
}

function givenUsername(flags: LoginFlags): string | undefined {
  return flags.username ?? (process.env[usernameVariable] || undefined);
}

export async function resolveLogin(flags: LoginFlags): Promise<Credentials> {
  const username = givenUsername(flags);
  if (username !== undefined) return { username, password: await resolvePassword(username, flags) };
  if (flags.password !== undefined)
    throw new ConfdeskError('invalid', inEnglish('A password needs a user. Add --username.'));
  return {};
}

export async function resolvePassword(username: string, flags: LoginFlags): Promise<string> {
  const password = flags.password ?? process.env[passwordVariable];
  if (password !== undefined) return password;
  if (canAsk()) return askPassword(`Password for ${username}:`);
  throw new ConfdeskError('denied', inEnglish(`The user ${username} needs a password. Put it in ${passwordVariable}.`));
}

export async function withAdmin<Result>(
  flags: TargetFlags,
  work: (admin: AdminClient, target: ServerLogin) => Promise<Result>,
): Promise<Result> {
  const target = await resolveTarget(flags);
  const admin = new (await import('../client/admin/index.ts')).AdminClient(target);
  try {
    return await work(admin, target);
  } finally {
    admin.close();
  }
}
