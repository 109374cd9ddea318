/**
 * How nodes learn of each other's writes. A writer holds the one row of `confdesk_lock` until it commits, and appends
 * a record to `confdesk_changes`. Records are therefore numbered without gaps, in the order of their commits, and no
 * clock or auto-increment id is involved.
 */
import { randomUUID } from 'node:crypto';
import { namespaceCollection } from '../collections.ts';
import type { DocumentEffect } from '../effects.ts';
import type { Copy } from './copy.ts';
import { readDocuments, readNamespaces } from './documents.ts';
import { keyFromId, readAllConfigs, readConfigs } from './rows.ts';
import { Schema } from './schema.ts';
import { answerMs, type Session } from './session.ts';
import { insert } from './sql-text.ts';

/** A node that falls further behind reads everything again, as it does after a record that would be larger. */
const keptRecords = 2000;
const maxRecordCharacters = 1024 * 1024;
const pruneEvery = 100;

export const takeLock = ['BEGIN', 'SELECT id FROM confdesk_lock FOR UPDATE'];

/** The token is random, so a database that went back to a backup is not mistaken for the one that was read. */
export interface Position {
  readonly seq: number;
  readonly token: string;
}

/** Configs are named by `keyId` and then read from their rows. */
export interface ChangeRecord {
  readonly configs?: readonly string[];
  readonly documents?: readonly DocumentEffect[];
  readonly everything?: boolean;
}

export interface Begun {
  readonly schema: Schema;
  /** The rows for each of the caller's queries. */
  readonly answers: readonly unknown[][];
}

const latest = 'SELECT seq, token FROM confdesk_changes ORDER BY seq DESC LIMIT 1';

export class Feed {
  private position: Position | undefined;
  private knownSchema: Schema | undefined;

  constructor(
    private readonly copy: Copy,
    private readonly database: string,
  ) {}

  /** Undefined until the database has been reached. */
  get schema(): Schema | undefined {
    return this.knownSchema;
  }

  /** The tables may have changed while the database was away. */
  async prepare(session: Session): Promise<void> {
    this.knownSchema = await Schema.prepare(session, this.database);
  }

  async isBehind(session: Session): Promise<boolean> {
    const [head] = await session.rows<Position>(latest, answerMs);
    return !head || head.token !== this.position?.token;
  }

  /**
   * Opens a transaction, with the write lock or without, and brings the copy to the state that it sees.
   * `queries` travel in the same round trip.
   */
  async begin(session: Session, lock: boolean, queries: readonly string[]): Promise<Begun> {
    const schema = this.knownSchema;
    if (!schema) throw new Error('The tables have not been read.');
    const since = `SELECT seq, token, json FROM confdesk_changes WHERE seq >= ${this.position?.seq ?? 'NULL'} ORDER BY seq`;
    const opening = lock ? takeLock : ['BEGIN'];
    const [changes = [], ...answers] = (await session.run([...opening, since, ...queries])).slice(opening.length);
    const [known, ...newer] = changes as (Position & { json: string })[];
    const records = newer.map(({ json }) => JSON.parse(json) as ChangeRecord);
    if (!known || known.token !== this.position?.token || records.some(({ everything }) => everything)) {
      await this.readEverything(session, schema);
      return { schema, answers };
    }
    const documents = records.flatMap((record) => record.documents ?? []);
    const found = await readConfigs(
      session,
      schema,
      records.flatMap((record) => record.configs ?? []),
    );
    this.copy.absorbDocuments([...new Map(documents.map((each) => [`${each.collection}\0${each.id}`, each])).values()]);
    await this.copy.absorb(found);
    const { seq, token } = newer.at(-1) ?? known;
    this.position = { seq, token };
    return { schema, answers };
  }

  /** For the holder of the lock. Once the statements have committed, it calls `advance`. */
  append(record: ChangeRecord): { position: Position; statements: string[] } {
    const position = { seq: (this.position?.seq ?? 0) + 1, token: randomUUID() };
    const whole = JSON.stringify(record);
    const json = whole.length > maxRecordCharacters ? JSON.stringify({ everything: true }) : whole;
    const statements = insert('confdesk_changes', [{ ...position, json }]);
    if (position.seq % pruneEvery === 0)
      statements.push(`DELETE FROM confdesk_changes WHERE seq < ${position.seq - keptRecords}`);
    return { position, statements };
  }

  advance(position: Position): void {
    this.position = position;
  }

  /** Whether a commit took place, or undefined if its record would be gone by now. The lock waits for one that is under way. */
  async hasCommitted(session: Session, { seq, token }: Position): Promise<boolean | undefined> {
    const record = `SELECT seq, token FROM confdesk_changes WHERE seq = ${seq}`;
    const results = await session.run<Position>([...takeLock, record, latest, 'COMMIT']);
    const [[found] = [], [head] = []] = results.slice(takeLock.length);
    return found ? found.token === token : head && head.seq < seq ? false : undefined;
  }

  private async readEverything(session: Session, schema: Schema): Promise<void> {
    const { copy } = this;
    const [head] = await session.rows<Position>(latest);
    const namespaces = await readNamespaces(session);
    const documents = await readDocuments(session);
    const found = await readAllConfigs(session, schema);
    for (const id of copy.configs.keys()) if (!found.has(id)) found.set(id, { key: keyFromId(id), rows: [] });
    await copy.absorb(found);
    copy.absorbNamespaces(namespaces.values);
    const names = new Set([...copy.collections.keys(), ...documents.map(({ collection }) => collection)]);
    names.delete(namespaceCollection);
    for (const name of names) {
      const own = documents.filter(({ collection }) => collection === name);
      copy.absorbCollection(name, new Map(own.map(({ id, value }) => [id, value])));
    }
    this.position = head;
  }
}
