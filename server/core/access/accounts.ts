/**
 * Accounts for apps on other machines. A token is derived from the password, and only the token's hash is stored. So
 * the data folder yields neither, and a token outlives a restart, which Java 1.x needs: it does not log in again after
 * a 403. The hash is fast because passwords are long, and because the Node SDK sends its password with every request.
 */
import { createHash, createHmac, randomBytes } from 'node:crypto';
import { maxKeyLengths, namespaceOf } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection, type Transaction } from '../collection.ts';
import { checkName } from '../configs/validation.ts';
import { expectAsSeen } from '../plans/plan.ts';
import { Grant } from './grant.ts';

const usernamePattern = /^[\w.@-]{1,64}$/;
const minPasswordLength = 16;
const maxNamespaces = 100;

export interface Account {
  readonly username: string;
  readonly namespaces: readonly string[];
  readonly writable: boolean;
}

interface StoredAccount extends Account {
  readonly tokenHash: string;
}

export function tokenFor(username: string, password: string): string {
  return createHmac('sha256', password).update(`confdesk token ${username}`).digest('hex');
}

export function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** Hexadecimal, so that no shell, URL or YAML file needs it quoted; the letter keeps YAML from seeing a number. */
function newPassword(): string {
  return `k${randomBytes(16).toString('hex')}`;
}

export class Accounts {
  private readonly stored: Collection<StoredAccount>;
  private readonly grantsByHash = new Map<string, Grant>();

  constructor(store: Storage, changes: Changes) {
    this.stored = new Collection(store, 'accounts');
    for (const [username, account] of this.stored.all()) this.apply(username, account);
    this.stored.onChange((username, account) => {
      this.apply(username, account);
      changes.mark('sharing');
    });
  }

  list(): Account[] {
    return [...this.stored.all().values()]
      .map(({ tokenHash, ...account }) => account)
      .sort((a, b) => a.username.localeCompare(b.username));
  }

  grantFor(tokenHash: string): Grant | undefined {
    return this.grantsByHash.get(tokenHash);
  }

  /** Resolves with the password, which cannot be had again. */
  async create(account: Account): Promise<string> {
    const { username } = account;
    const password = newPassword();
    await this.save(account, (current) => {
      if (current) throw new ConfdeskError('exists', say('access.account-exists', { username }), { field: 'username' });
      return hashOf(tokenFor(username, password));
    });
    return password;
  }

  /** Creates or changes an account. Resolves with a password if it had to make one up. */
  async put(account: Account, password?: string): Promise<string | undefined> {
    if (password !== undefined && password.length < minPasswordLength) {
      throw new ConfdeskError('invalid', say('access.short-password', { min: minPasswordLength }));
    }
    let generated: string | undefined;
    await this.save(account, (current) =>
      current && password === undefined
        ? current.tokenHash
        : hashOf(tokenFor(account.username, password ?? (generated = newPassword()))),
    );
    return generated;
  }

  /** `seen` is the account as a list showed it. */
  async remove(username: string, seen?: Omit<Account, 'username'>): Promise<void> {
    await this.stored.update(username, (current) => {
      if (!current) throw new ConfdeskError('not-found', say('access.no-account', { username }));
      if (seen) expectAsSeen(username, seen, { namespaces: current.namespaces, writable: current.writable });
      return undefined;
    });
  }

  /** Takes a namespace from every account, and removes those that had no other. */
  dropNamespace(transaction: Transaction, namespace: string): void {
    for (const username of this.stored.all().keys()) {
      const account = this.stored.read(transaction, username);
      if (!account?.namespaces.includes(namespace)) continue;
      const namespaces = account.namespaces.filter((other) => other !== namespace);
      this.stored.write(transaction, username, namespaces.length > 0 ? { ...account, namespaces } : undefined);
    }
  }

  private async save(account: Account, tokenHash: (current: StoredAccount | undefined) => string): Promise<void> {
    const { username, writable } = account;
    if (!usernamePattern.test(username)) {
      const message = say('access.bad-username');
      throw new ConfdeskError('invalid', message, { field: 'username' });
    }
    const namespaces = [...new Set(account.namespaces.map(namespaceOf))];
    if (namespaces.length === 0 || namespaces.length > maxNamespaces) {
      throw new ConfdeskError('invalid', say('access.namespace-count', { max: maxNamespaces }), {
        field: 'namespaces',
      });
    }
    for (const namespace of namespaces) checkName('namespace', namespace, maxKeyLengths.namespace);
    await this.stored.update(username, (current) => ({
      username,
      namespaces,
      writable,
      tokenHash: tokenHash(current),
    }));
  }

  private apply(username: string, account: StoredAccount | undefined): void {
    for (const [hash, grant] of this.grantsByHash) {
      if (grant.username !== username) continue;
      this.grantsByHash.delete(hash);
      grant.revoke();
    }
    if (account) this.grantsByHash.set(account.tokenHash, new Grant(username, account.namespaces, account.writable));
  }
}
