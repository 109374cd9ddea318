import { keyId, type ConfigKey } from '../../model/config-key.ts';
import type { StoredConfig } from '../../model/config.ts';
import { isShared, namespaceCollection } from '../collections.ts';
import type { Effect } from '../effects.ts';
import { Transaction, type Committed, type Overlay } from '../transaction.ts';
import { checkDocument } from './documents.ts';
import { checkPublish } from './row-values.ts';
import type { Schema } from './schema.ts';

export interface Write {
  /** Returns a promise only if `inSlices`, and then runs only once. */
  readonly work: (transaction: Transaction) => unknown;
  readonly inSlices: boolean;
  readonly acceptedAt: number;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
}

type Outcome = { readonly write: Write; readonly effects: readonly Effect[] } & (
  { readonly result: unknown } | { readonly error: unknown }
);

export const isLocal = (effect: Effect): boolean => effect.op === 'document' && !isShared(effect.collection);

export function checkEffects(schema: Schema | undefined, effects: readonly Effect[]): void {
  for (const effect of effects) {
    if (schema && effect.op === 'config') checkPublish(schema, effect);
    else if (schema && effect.op === 'document') checkDocument(schema, effect);
  }
}

/** Notes what it reads, since even a refusal must rest on what the database holds now. */
class WatchedTransaction extends Transaction {
  constructor(
    private readonly batch: Batch,
    ...rest: ConstructorParameters<typeof Transaction>
  ) {
    super(...rest);
  }

  override config(key: ConfigKey): StoredConfig | undefined {
    this.batch.see(key);
    return super.config(key);
  }

  override configs(): StoredConfig[] {
    this.batch.readsAllConfigs = true;
    return super.configs();
  }

  override document(collection: string, id: string): unknown {
    this.batch.collections.add(collection);
    return super.document(collection, id);
  }
}

/** One run of some writes over the copy, each seeing those before it. Nothing is saved or answered yet. */
export class Batch {
  readonly outcomes: Outcome[] = [];
  /** What was read or written: each config as the copy had it, by `keyId`. */
  readonly seen = new Map<string, StoredConfig | undefined>();
  readonly collections = new Set<string>();
  readsAllConfigs = false;
  private readonly pending: Overlay = new Map();

  constructor(
    private readonly state: Committed,
    private readonly newConfigId: () => number,
    private readonly schema: Schema | undefined,
  ) {}

  get effects(): Effect[] {
    return this.outcomes.flatMap(({ effects }) => effects);
  }

  get needsDatabase(): boolean {
    return this.seen.size > 0 || [...this.collections].some(isShared);
  }

  get touchesNamespaces(): boolean {
    return this.collections.has(namespaceCollection);
  }

  see(key: ConfigKey): void {
    const id = keyId(key);
    if (!this.seen.has(id)) this.seen.set(id, this.state.configs.get(id));
  }

  async run(writes: readonly Write[]): Promise<this> {
    for (const write of writes) {
      const transaction = new WatchedTransaction(this, this.state, this.pending, this.newConfigId);
      try {
        const result = write.inSlices ? await write.work(transaction) : write.work(transaction);
        const { effects } = transaction;
        checkEffects(this.schema, effects);
        for (const effect of effects) {
          if (effect.op === 'document') this.collections.add(effect.collection);
          else this.see(effect.op === 'config' ? effect.config : effect.key);
        }
        for (const [slot, effect] of transaction.overlay) this.pending.set(slot, effect);
        this.outcomes.push({ write, effects, result });
      } catch (error) {
        this.outcomes.push({ write, effects: [], error });
      }
    }
    return this;
  }

  answer(): void {
    for (const outcome of this.outcomes) {
      if ('error' in outcome) outcome.write.reject(outcome.error);
      else outcome.write.resolve(outcome.result);
    }
  }
}
