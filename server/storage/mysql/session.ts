import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { createConnection, type Connection, type SslOptions } from 'mysql2';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { DatabaseAddress, Tls } from './address.ts';
import { lacksTls } from './failures.ts';
import { packed } from './sql-text.ts';

/** How long the database may take to answer a small query before it counts as away. */
export const answerMs = 5000;
const longQueryMs = 120_000;
/** The database ends a session that is silent for this long, so a frozen or cut-off node cannot keep the write lock. */
const silenceSeconds = 10;
const pingMs = 3000;

/** Strict mode makes the database refuse what it would otherwise cut, and quoting relies on backslash escapes. */
const settings = `SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', autocommit = 1,
  wait_timeout = ${silenceSeconds}, innodb_lock_wait_timeout = ${silenceSeconds + 5}, group_concat_max_len = 1048576`;

const socketOf = (connection: Connection): Socket => (connection as Connection & { stream: Socket }).stream;

/** One connection. It never reconnects, so a transaction cannot go on in another. */
export class Session {
  private failure: Error | undefined;
  private readonly awaited = new Set<(error: Error) => void>();
  private readonly pinger = setInterval(() => {
    if (this.awaited.size === 0) this.run(['DO 0']).catch(() => undefined);
  }, pingMs).unref();

  constructor(private readonly connection: Connection) {
    connection.on('error', (error: Error) => this.end(error));
  }

  get isOpen(): boolean {
    return !this.failure;
  }

  /** Sends the statements in as few round trips as their size allows, and stops at the first that fails. */
  async run<Row = unknown>(statements: readonly string[], timeoutMs = longQueryMs): Promise<Row[][]> {
    const results: Row[][] = [];
    for (const packet of packed(statements)) {
      const result = await this.send(packet.join(';'), timeoutMs);
      results.push(...((packet.length === 1 ? [result] : result) as Row[][]));
    }
    return results;
  }

  async rows<Row>(query: string, timeoutMs = longQueryMs): Promise<Row[]> {
    return (await this.send(query, timeoutMs)) as Row[];
  }

  /** The database rolls back what is open. */
  end(failure: Error = new Error('The connection was closed.')): void {
    if (this.failure) return;
    this.failure = failure;
    clearInterval(this.pinger);
    this.connection.destroy();
    // mysql2 only half-closes, and a socket over a cut link would then keep the process alive.
    socketOf(this.connection).destroy();
    for (const reject of this.awaited) reject(failure);
  }

  private send(sql: string, timeoutMs: number): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const timer = setTimeout(() => this.end(timedOut()), timeoutMs);
      const settle = (error: Error | null, result?: unknown): void => {
        clearTimeout(timer);
        this.awaited.delete(settle);
        if (error && 'fatal' in error && error.fatal) this.end(error);
        if (error) reject(error);
        else resolve(result);
      };
      this.awaited.add(settle);
      this.connection.query(sql, settle);
    });
  }
}

const timedOut = (): Error => Object.assign(new Error('No answer.'), { code: 'ETIMEDOUT', errno: 0, fatal: true });

/** Keeps one session, and opens another once that has ended. Its users take turns. */
export class Line {
  private current: Session | undefined;

  constructor(private readonly address: DatabaseAddress) {}

  async session(): Promise<Session> {
    if (this.current?.isOpen) return this.current;
    const { tls } = this.address;
    return this.open(tls).catch((error: unknown) => {
      if (tls === 'if-offered' && lacksTls(error)) return this.open('off');
      throw error;
    });
  }

  private async open(tls: Tls): Promise<Session> {
    const { host, port, user, password, database, caFile } = this.address;
    const options = { charset: 'utf8mb4', multipleStatements: true, supportBigNumbers: true, trace: false };
    const ssl = await tlsOptions(tls, caFile);
    const connection = createConnection({
      host,
      port,
      user,
      password,
      database,
      ssl,
      flags: ['-LOCAL_FILES'],
      ...options,
    });
    // mysql2 gives TLS no name for an IP address, and Node would then check the certificate against `localhost`.
    Object.assign(socketOf(connection), { _host: host });
    const session = new Session(connection);
    this.current = session;
    try {
      await session.run([settings, 'SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ'], answerMs);
    } catch (error) {
      session.end();
      throw error;
    }
    return session;
  }

  end(failure?: Error): void {
    this.current?.end(failure);
  }
}

async function tlsOptions(tls: Tls, caFile: string | undefined): Promise<SslOptions | undefined> {
  if (tls === 'off') return undefined;
  const verified = tls === 'verified';
  if (caFile === undefined) return { rejectUnauthorized: verified, verifyIdentity: verified };
  const ca = await readFile(caFile).catch((error: unknown) => {
    throw new ConfdeskError('invalid', say('storage.mysql.no-ca-file', { file: caFile, reason: reasonFor(error) }));
  });
  return { ca, rejectUnauthorized: verified, verifyIdentity: verified };
}
