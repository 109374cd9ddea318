import { setTimeout as sleep } from 'node:timers/promises';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { DocumentEffect } from '../effects.ts';
import type { Commit } from '../storage.ts';
import type { Committed } from '../transaction.ts';
import { Batch, isLocal, type Write } from './batch.ts';
import { ConfigWriter } from './config-writer.ts';
import type { Copy, UnnotedChange } from './copy.ts';
import { readNamespaces, saveDocuments, type FoundNamespaces } from './documents.ts';
import { isRace, isRefusal } from './failures.ts';
import type { Feed, Position } from './feed.ts';
import type { Link } from './link.ts';
import type { LocalDocuments } from './local-documents.ts';
import { Prewriter, type Prewritten } from './prewriter.ts';
import { readConfigs, type FoundConfigs } from './rows.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';

const maxRaces = 3;
/** How long a write waits to learn the fate of a commit whose reply was lost. */
const inquiry = { tries: 20, pauseMs: 250, totalMs: 8000 };

interface Parts {
  readonly state: Committed;
  readonly copy: Copy;
  readonly feed: Feed;
  readonly link: Link;
  readonly local: LocalDocuments;
  readonly now: () => number;
  readonly onErased: () => void;
}

interface Checked {
  readonly batch: Batch;
  readonly found: FoundConfigs;
  readonly namespaces: FoundNamespaces | undefined;
  readonly unnoted: readonly UnnotedChange[];
}

/** What was done for some writes before their turn came. */
export interface Prepared {
  readonly batch: Batch;
  /** Of the copy that the batch ran on. */
  readonly generation: number;
  readonly prewritten: Prewritten | undefined;
}

interface Saved {
  readonly batch: Batch;
  readonly commits: readonly Commit[];
}

/** Saves some writes in one SQL transaction. The caller runs one `commit` at a time. */
export class Committer {
  private readonly prewriter: Prewriter;

  constructor(private readonly parts: Parts) {
    this.prewriter = new Prewriter(parts.copy);
  }

  /** Needs no turn, and changes nothing. Undefined for long work, which may run only once. */
  async prepare(writes: readonly Write[]): Promise<Prepared | undefined> {
    if (writes.some(({ inSlices }) => inSlices)) return undefined;
    const { copy, feed } = this.parts;
    const { generation } = copy;
    const batch = await this.run(writes);
    // The copy may change meanwhile, and take a text away. The writes then go the ordinary way.
    const prewritten = feed.schema && (await this.prewriter.prewrite(batch, feed.schema).catch(() => undefined));
    return { batch, generation, prewritten };
  }

  /** Answers every write, and never rejects. `onSent` is called if the rest is the database's work. */
  async commit(writes: readonly Write[], prepared?: Prepared, onSent?: () => void, races = 0): Promise<void> {
    const { link, copy } = this.parts;
    const wasAway = link.failure !== undefined;
    const canRepeat = writes.every(({ inSlices }) => !inSlices);
    const isCurrent = (): boolean => prepared?.generation === copy.generation;
    try {
      if (!prepared?.prewritten && !isCurrent()) prepared = await this.prepare(writes);
      if (prepared && !prepared.batch.needsDatabase) {
        await this.finish({ batch: prepared.batch, commits: [] });
        return;
      }
      const prewritten = prepared?.prewritten;
      const saved = await link.transaction(true, prewritten?.queries ?? [], async (session, { schema, answers }) => {
        if (prewritten?.holds(schema, answers)) {
          const saving = this.send(session, schema, prewritten, []);
          onSent?.();
          return saving;
        }
        const batch = prepared && isCurrent() ? prepared.batch : await this.run(writes);
        return this.save(session, schema, await this.check(session, schema, writes, batch));
      });
      await this.finish(saved);
    } catch (error) {
      if (canRepeat && isRace(error) && races < maxRaces) return this.commit(writes, undefined, undefined, races + 1);
      if (writes.length > 1 && (isRefusal(error) || wasAway)) {
        // Halving finds the write that the database refuses, or those that can do without it.
        const half = Math.ceil(writes.length / 2);
        await this.commit(writes.slice(0, half));
        return this.commit(writes.slice(half));
      }
      const failure = link.explain(error);
      for (const write of writes) write.reject(failure);
    }
  }

  private run(writes: readonly Write[]): Promise<Batch> {
    const { state, copy, feed } = this.parts;
    return new Batch(state, copy.newConfigId, feed.schema).run(writes);
  }

  /** A Nacos or a person takes no lock of ours, so the rows behind the batch are locked and read. If they differ, it runs again. */
  private async check(session: Session, schema: Schema, writes: readonly Write[], first: Batch): Promise<Checked> {
    const { copy } = this.parts;
    const found: FoundConfigs = new Map();
    let unnoted: UnnotedChange[] = [];
    let namespaces: FoundNamespaces | undefined;
    for (let batch = first; ; batch = await this.run(writes)) {
      const { generation } = copy;
      const fresh = await readConfigs(
        session,
        schema,
        [...batch.seen.keys()].filter((id) => !found.has(id)),
        true,
      );
      for (const [id, entry] of fresh) found.set(id, entry);
      unnoted = unnoted.concat(await copy.absorb(fresh));
      if (batch.touchesNamespaces && !namespaces) {
        namespaces = await readNamespaces(session, true);
        copy.absorbNamespaces(namespaces.values);
      }
      if (generation === copy.generation) return { batch, found, namespaces, unnoted };
      if (writes.some(({ inSlices }) => inSlices))
        throw new ConfdeskError('conflict', say('storage.mysql.changed-meanwhile'));
    }
  }

  private async save(session: Session, schema: Schema, checked: Checked): Promise<Saved> {
    const { copy, now } = this.parts;
    const { batch, found, namespaces, unnoted } = checked;
    const writer = new ConfigWriter(schema, copy, found);
    const documents: DocumentEffect[] = [];
    for (const change of unnoted) await writer.adopt(session, change);
    for (const effect of batch.effects) {
      if (effect.op !== 'document') writer.add(effect);
      else if (!isLocal(effect)) documents.push(effect);
    }
    if (writer.changed.size + writer.erased.length + documents.length === 0) {
      await session.run(['COMMIT']);
      return { batch, commits: [] };
    }
    let statements = [...saveDocuments(documents, namespaces, now()), ...(await writer.releaseStatements())];
    if (writer.gainingRows.size > 0) {
      await session.run(schema.fitting(statements));
      statements = [];
      for (const [id, entry] of await readConfigs(session, schema, writer.gainingRows)) found.set(id, entry);
    }
    statements = statements.concat(await writer.dependentStatements());
    return this.send(session, schema, { batch, writer, statements }, documents);
  }

  /** The lock is held by now, so an inquiry after a lost reply waits for these statements. */
  private async send(
    session: Session,
    schema: Schema,
    { batch, writer, statements }: Pick<Prewritten, 'batch' | 'writer' | 'statements'>,
    documents: readonly DocumentEffect[],
  ): Promise<Saved> {
    const { feed } = this.parts;
    const record = feed.append({ configs: [...writer.changed.keys()], documents });
    const writing = schema.fitting([...statements, ...record.statements]);
    try {
      await session.run([...writing, 'COMMIT']);
    } catch (error) {
      if (isRefusal(error) || isRace(error)) throw error;
      session.end();
      if (!(await this.hasCommitted(record.position))) throw error;
    }
    feed.advance(record.position);
    if (writer.erased.length > 0) this.parts.onErased();
    const commits = this.apply(batch, writer);
    this.prewriter.remember(writer);
    return { batch, commits };
  }

  /** Throws if it cannot be found out, with an error that says so. */
  private async hasCommitted(position: Position): Promise<boolean> {
    const { link, feed } = this.parts;
    const end = performance.now() + inquiry.totalMs;
    for (let tries = 0; tries < inquiry.tries && performance.now() < end; tries++) {
      const answer = await link.apart((session) => feed.hasCommitted(session, position)).catch(() => undefined);
      if (answer !== undefined) return answer;
      await sleep(inquiry.pauseMs);
    }
    throw new ConfdeskError('unreachable', say('storage.mysql.outcome-unknown'), { outcomeUnknown: true });
  }

  private apply(batch: Batch, writer: ConfigWriter): Commit[] {
    const { copy } = this.parts;
    const commits: Commit[] = [];
    for (const { write, effects } of batch.outcomes) {
      const { acceptedAt } = write;
      for (const effect of effects) {
        if (effect.op === 'config') {
          const config = { ...effect.config, rowId: writer.rowIdOf(effect.config) };
          commits.push({ effect: { ...effect, config }, previous: copy.put(config, () => effect.text), acceptedAt });
        } else if (!isLocal(effect)) {
          if (effect.op === 'document') copy.putDocument(effect);
          commits.push({ effect, previous: undefined, acceptedAt });
        }
      }
    }
    return commits;
  }

  private async finish({ batch, commits }: Saved): Promise<void> {
    const { copy, local } = this.parts;
    copy.onCommits?.(commits);
    const own = batch.effects.filter((effect) => effect.op === 'document').filter(isLocal);
    if (own.length > 0) {
      try {
        await local.save(own);
        copy.onCommits?.(own.map((effect) => ({ effect, previous: undefined, acceptedAt: performance.now() })));
      } catch (error) {
        for (const { write, effects } of batch.outcomes) if (effects.some(isLocal)) write.reject(error);
      }
    }
    batch.answer();
  }
}
