/**
 * Checks the credentials of peers on other machines. A stranger is an address that has shown no good ones and is on
 * no trusted network. All that is
 * kept about addresses is bounded and stays here, out of the client list and the trace.
 */
import type { Socket } from 'node:net';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Changes } from '../changes.ts';
import { hashOf, tokenFor, type Accounts } from './accounts.ts';
import type { Grant } from './grant.ts';
import type { TrustedNetworks } from './trusted-networks.ts';

export const strangerLimits = {
  /** Java 1.x puts its token in the body, and a listen to its 3,000 keys has to fit. */
  requestBytes: 1024 * 1024,
  connectionsPerAddress: 16,
  connections: 64,
  callsPerConnection: 16,
} as const;

export const maxFailures = 10;
export const failureWindowMs = 60_000;
const maxRemembered = 1000;

export type OfferedLogin = { readonly token: string } | { readonly username: string; readonly password: string };

export interface TurnedAway {
  readonly address: string;
  readonly reason: 'missing' | 'wrong' | 'throttled';
  readonly count: number;
  readonly at: number;
}

interface Failures {
  readonly since: number;
  count: number;
  /** An app that repeats one stale password is not guessing, and must not lock out its neighbours. */
  readonly guesses: Set<string>;
}

export class Gate {
  private readonly proven = new Map<string, Set<Grant>>();
  private readonly failures = new Map<string, Failures>();
  private readonly refusals = new Map<string, TurnedAway>();
  private readonly strangerSockets = new Map<Socket, string>();

  constructor(
    private readonly accounts: Accounts,
    private readonly trusted: TrustedNetworks,
    private readonly changes: Changes,
    private readonly now: () => number,
  ) {}

  /** Returns the account's token. */
  login(address: string, username: string, password: string): string {
    if (this.isLockedOut(address) && !this.trusted.grantFor(address)) throw this.refuse(address, 'throttled');
    const token = tokenFor(username, password);
    this.authenticate(address, { token });
    return token;
  }

  /** On a trusted network an account's login still gives that account's rights, and any other gives the network's. */
  authenticate(address: string, credentials: OfferedLogin | undefined): Grant {
    const checked = this.check(address, credentials);
    if (typeof checked !== 'string') return checked;
    const grant = this.trusted.grantFor(address);
    if (!grant) throw this.refuse(address, checked);
    if (this.refusals.delete(address)) this.changes.mark('sharing');
    return grant;
  }

  private check(address: string, credentials: OfferedLogin | undefined): Grant | TurnedAway['reason'] {
    if (!credentials) return 'missing';
    const hash = hashOf(
      'token' in credentials ? credentials.token : tokenFor(credentials.username, credentials.password),
    );
    const grant = this.accounts.grantFor(hash);
    // An app that is already working carries on, whatever else happens at its address.
    if (grant && this.proven.get(address)?.has(grant)) return grant;
    if (this.isLockedOut(address)) return 'throttled';
    if (!grant) return this.countFailure(address, hash) > maxFailures ? 'throttled' : 'wrong';

    remember(this.proven, address, new Set([...this.grantsAt(address), grant]));
    if (this.refusals.delete(address)) this.changes.mark('sharing');
    return grant;
  }

  isStranger(address: string): boolean {
    return this.grantsAt(address).length === 0 && !this.trusted.grantFor(address);
  }

  /** Past the limit on connections that have not logged in, the oldest one is closed. */
  watch(socket: Socket, address: string): void {
    if (!this.isStranger(address)) return;
    const { strangerSockets } = this;
    for (const [other, from] of strangerSockets) if (!this.isStranger(from)) strangerSockets.delete(other);
    const all = [...strangerSockets.keys()];
    const own = all.filter((other) => strangerSockets.get(other) === address);
    const oldest = own.at(-strangerLimits.connectionsPerAddress) ?? all.at(-strangerLimits.connections);
    if (oldest) strangerSockets.delete(oldest.destroy());
    strangerSockets.set(socket, address);
    socket.once('close', () => strangerSockets.delete(socket));
  }

  /** Newest first. */
  turnedAway(): TurnedAway[] {
    return [...this.refusals.values()].reverse();
  }

  private grantsAt(address: string): Grant[] {
    return [...(this.proven.get(address) ?? [])].filter(({ revoked }) => !revoked);
  }

  private recentFailures(address: string): Failures | undefined {
    const failures = this.failures.get(address);
    return failures && this.now() - failures.since < failureWindowMs ? failures : undefined;
  }

  private isLockedOut(address: string): boolean {
    return (this.recentFailures(address)?.guesses.size ?? 0) >= maxFailures;
  }

  private countFailure(address: string, hash: string): number {
    const failures = this.recentFailures(address) ?? { since: this.now(), count: 0, guesses: new Set() };
    failures.guesses.add(hash);
    remember(this.failures, address, failures);
    return ++failures.count;
  }

  private refuse(address: string, reason: TurnedAway['reason']): ConfdeskError {
    const count = (this.refusals.get(address)?.count ?? 0) + 1;
    remember(this.refusals, address, { address, reason, count, at: this.now() });
    this.changes.mark('sharing');
    if (reason === 'missing') return new ConfdeskError('denied', say('access.account-needed'));
    if (reason === 'wrong') return new ConfdeskError('denied', say('access.wrong-credentials'));
    const waitMs = (this.recentFailures(address)?.since ?? 0) + failureWindowMs - this.now();
    const retryAfterSeconds = Math.max(1, Math.ceil(waitMs / 1000));
    const message = say('access.too-many-failures', { address, retryAfterSeconds });
    return new ConfdeskError('throttled', message, { retryAfterSeconds });
  }
}

/** Sets an entry as the newest, and drops the oldest past the limit. */
function remember<Value>(byAddress: Map<string, Value>, address: string, value: Value): void {
  byAddress.delete(address);
  byAddress.set(address, value);
  const [oldest = ''] = byAddress.keys();
  if (byAddress.size > maxRemembered) byAddress.delete(oldest);
}
