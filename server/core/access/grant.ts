import type { EventEmitter } from 'node:events';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';

/** What a route or request type asks of a peer on another machine. One that names nothing is closed to them all. */
export type Need = 'read' | 'write';

/** What one caller may do. An account's grant is ended when the account is changed or removed. */
export class Grant {
  /** Programs on this machine. */
  static readonly local = new Grant(undefined, [], true);
  /** A peer on another machine that has yet to log in. */
  static readonly none = new Grant('', [], false);

  /** A read-write account's rights in every namespace. It goes by its range, which no account can have as its name. */
  static forNetwork(range: string): Grant {
    return new Grant(`network ${range}`, 'all', true);
  }

  private ended = false;
  private readonly connections = new Map<EventEmitter, () => void>();

  constructor(
    /** Absent for programs on this machine. */
    readonly username: string | undefined,
    private readonly namespaces: readonly string[] | 'all',
    private readonly writable: boolean,
  ) {}

  get isLocal(): boolean {
    return this.username === undefined;
  }

  /** It was given for the peer's address alone, which a web page in a browser there shares. */
  get isForNetwork(): boolean {
    return this.namespaces === 'all';
  }

  get revoked(): boolean {
    return this.ended;
  }

  covers(namespace: string): boolean {
    return this.isLocal || (!this.ended && (this.namespaces === 'all' || this.namespaces.includes(namespace)));
  }

  /** Returns what it checked, so that the value which is used is the one that passed. */
  namespace(namespace: string): string {
    if (this.covers(namespace)) return namespace;
    throw new ConfdeskError('denied', say('access.namespace-denied', { username: this.username ?? '', namespace }));
  }

  require(need: Need | undefined): void {
    if (this.isLocal) return;
    if (this === Grant.none || this.ended) throw new ConfdeskError('denied', say('access.log-in-first'));
    if (need === undefined) throw localOnly();
    if (need === 'write' && !this.writable)
      throw new ConfdeskError('denied', say('access.read-only-account', { username: this.username ?? '' }));
  }

  /** Has a connection cut when the account is changed or removed, unless it emits `close` first. */
  tie(connection: EventEmitter, cut: () => void): void {
    if (this.connections.has(connection)) return;
    this.connections.set(connection, cut);
    connection.once('close', () => this.connections.delete(connection));
  }

  revoke(): void {
    this.ended = true;
    for (const cut of this.connections.values()) cut();
    this.connections.clear();
  }
}

export function localOnly(reason: Message = say('access.local-request')): ConfdeskError {
  return new ConfdeskError('denied', reason);
}
