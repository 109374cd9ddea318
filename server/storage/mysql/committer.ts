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

/** Saves some writes in one SQL transaction. The caller runs one call at a time. */
export class Committer {
  constructor(private readonly parts: Parts) {}

  /** Answers every write, and never rejects. */
  async commit(writes: readonly Write[], races = 0): Promise<void> {
    const { link, copy } = this.parts;
    const wasAway = link.failure !== undefined;
    const canRepeat = writes.every(({ inSlices }) => !inSlices);
    try {
      const first = canRepeat ? await this.run(writes) : undefined;
      const { generation } = copy;
      if (first && !first.needsDatabase) await this.finish(first, []);
      else {
        const saved = await link.transaction(true, async (session, schema) => {
          const batch = first && generation === copy.generation ? first : await this.run(writes);
          return this.save(session, schema, await this.check(session, schema, writes, batch));
        });
        await this.finish(saved.batch, saved.commits);
      }
    } catch (error) {
      if (canRepeat && isRace(error) && races < maxRaces) return this.commit(writes, races + 1);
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
        [...batch.keyIds].filter((id) => !found.has(id)),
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

  private async save(session: Session, schema: Schema, checked: Checked): Promise<{ batch: Batch; commits: Commit[] }> {
    const { copy, feed, now } = this.parts;
    const { batch, found, namespaces, unnoted } = checked;
    const writer = new ConfigWriter(session, schema, copy, found);
    const documents: DocumentEffect[] = [];
    for (const change of unnoted) await writer.adopt(change);
    for (const effect of batch.effects) {
      if (effect.op !== 'document') writer.add(effect);
      else if (!isLocal(effect)) documents.push(effect);
    }
    if (writer.changed.size + writer.erased.length + documents.length === 0) {
      await session.run(['COMMIT']);
      return { batch, commits: [] };
    }
    const { position, statements } = feed.append({ configs: [...writer.changed.keys()], documents });
    await writer.write(saveDocuments(documents, namespaces, now()), statements);
    try {
      await session.run(['COMMIT']);
    } catch (error) {
      session.end();
      if (!(await this.hasCommitted(position))) throw error;
    }
    feed.advance(position);
    if (writer.erased.length > 0) this.parts.onErased();
    return { batch, commits: this.apply(batch, writer) };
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

  private async finish(batch: Batch, commits: readonly Commit[]): Promise<void> {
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
