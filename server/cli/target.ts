import type { AdminClient } from '../client/admin/index.ts';
import type { Credentials } from '../client/login.ts';
import { defaultServerPort } from '../client/server-address.ts';
import { defaultDataDir, readRunningServer } from '../data-folder.ts';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';
import { askPassword, canAsk } from './ask.ts';
import { notRunning } from './running-server.ts';
import { passwordVariable, usernameVariable, type LoginFlags, type TargetFlags } from './target-options.ts';

/** Options for any client in client/. */
export interface ServerLogin extends Credentials {
  readonly serverAddr: string;
}

/**
 * The server that the flags name, else the data folder's running server, else the default port. Whatever has that port
 * is not the server of a folder that the user named, so that is refused unless the caller can do without a server.
 */
export async function resolveTarget(flags: TargetFlags, { optional = false } = {}): Promise<ServerLogin> {
  if (flags.server !== undefined) return { serverAddr: flags.server, ...(await resolveLogin(flags)) };
  const running = await readRunningServer(flags.dataDir);
  if (!running && !optional && flags.dataDir !== defaultDataDir()) throw notRunning(flags.dataDir);
  const port = running?.port ?? defaultServerPort;
  // The variables are meant for a team's server, not for whichever program has this port.
  return { serverAddr: `127.0.0.1:${port}`, ...(flags.username !== undefined && (await resolveLogin(flags))) };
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
