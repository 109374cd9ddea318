/** The account that `serve --host` sets up, and what it prints about sharing. */
import type { Account } from '../core/access/accounts.ts';
import type { Server } from '../index.ts';
import { defaultNamespace } from '../model/config-key.ts';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish, wordsOf } from '../model/messages/message.ts';
import type { SharedAddress } from '../tools/sharing/index.ts';

export interface AccessFlags {
  namespace?: string[];
  writable?: boolean;
}

export interface SharingFlags extends AccessFlags {
  account?: string;
}

export interface SharingReport {
  readonly addresses: readonly SharedAddress[];
  /** A password is there only if it was just made up. */
  readonly accounts: readonly (Account & { password?: string })[];
}

export interface TrustReport {
  readonly ranges: readonly string[];
  readonly addresses: readonly Pick<SharedAddress, 'serverAddr' | 'problem'>[];
}

export function namedAccount(
  username: string,
  { namespace = [defaultNamespace], writable = false }: AccessFlags,
): Account & { namespaces: string[] } {
  return { username, namespaces: namespace, writable };
}

export function describeAccess({ namespaces, writable }: Account): string {
  return `${writable ? 'read-write' : 'read-only'} in ${namespaces.join(', ')}`;
}

/**
 * Sets up the account that the flags or the environment ask for, or else a first one if no network is
 * trusted. Nothing unless sharing is on.
 */
export async function prepareSharing(server: Server, flags: SharingFlags): Promise<SharingReport | undefined> {
  const addresses = server.sharedAddresses();
  const hasFlags = [flags.account, flags.namespace, flags.writable].some((flag) => flag !== undefined);
  if (!addresses) {
    if (!hasFlags) return undefined;
    throw new ConfdeskError(
      'invalid',
      inEnglish('--account, --namespace and --writable are for sharing. Add --host 0.0.0.0.'),
    );
  }
  const { accounts, trusted } = server.core.access;
  // Not a flag, which every user of the machine could read.
  const given = process.env.CONFDESK_PASSWORD;
  const username = flags.account ?? 'guest';
  const isWanted = hasFlags || given !== undefined || accounts.list().length + trusted.list().length === 0;
  const password = isWanted ? await accounts.put(namedAccount(username, flags), given) : undefined;
  return {
    addresses,
    accounts: accounts.list().map((one) => (one.username === username ? { ...one, password } : one)),
  };
}

/** Nothing unless a network is trusted. */
export async function trustAtStart({ core, tools }: Server): Promise<TrustReport | undefined> {
  if (core.access.trusted.list().length === 0) return undefined;
  const { ranges, addresses } = tools.get((await import('../tools/sharing/index.ts')).Sharing).trustStatus();
  return { ranges, addresses: addresses.map((one) => ({ ...one, problem: one.problem && wordsOf(one.problem) })) };
}

export function describeTrust({ ranges, addresses }: TrustReport): string {
  const served = addresses.map(({ serverAddr, problem }) => (problem ? `${serverAddr} (${problem})` : serverAddr));
  const where = served.length > 0 ? `at ${served.join(', ')}` : 'but this machine has no address there yet';
  return `  Trusted  ${ranges.join(', ')} without an account, ${where}`;
}

export function describeSharing({ addresses, accounts }: SharingReport): string[] {
  return [
    ...(addresses.length === 0 ? ['  Shared   once this machine joins a network'] : []),
    ...addresses.map(
      ({ serverAddr, viewerLink, problem }) => `  Shared   ${serverAddr}, ${problem ?? `demo viewer ${viewerLink}`}`,
    ),
    ...accounts.map(({ password, ...account }) => {
      const login = password === undefined ? '' : `, password ${password} (shown only now)`;
      return `  Account  ${account.username}, ${describeAccess(account)}${login}`;
    }),
  ];
}
