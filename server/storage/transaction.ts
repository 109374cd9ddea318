import { keyId, type ConfigKey } from '../model/config-key.ts';
import type { ContentRef, StoredConfig } from '../model/config.ts';
import { documentSlot, type ConfigEffect, type DocumentEffect, type Effect } from './effects.ts';

/** What a transaction reads of a store's committed data. */
export interface Committed {
  /** By `keyId`, deleted configs included. */
  readonly configs: ReadonlyMap<string, StoredConfig>;
  /** No config whose name was dropped had a higher version. */
  readonly versionFloor: number;
  readonly documents: { in(collection: string): ReadonlyMap<string, unknown> };
}

/** The latest effect on each config and document. */
export type Overlay = Map<string, ConfigEffect | DocumentEffect>;

/**
 * Collects the effects of one write. Reads see the committed state, the writes still waiting for their flush and this
 * transaction's own; nobody else sees any of it until it is on disk.
 */
export class Transaction {
  readonly effects: Effect[] = [];
  readonly overlay: Overlay = new Map();
  /** Roughly how much the write adds to the database. */
  addedBytes = 0;

  constructor(
    private readonly state: Committed,
    private readonly pending: Overlay,
    readonly newConfigId: () => number,
  ) {}

  get versionFloor(): number {
    return this.state.versionFloor;
  }

  /** Deleted configs included. */
  config(key: ConfigKey): StoredConfig | undefined {
    const id = keyId(key);
    const effect = this.overlay.get(id) ?? this.pending.get(id);
    return effect?.op === 'config' ? effect.config : this.state.configs.get(id);
  }

  /** Every config, at a cost that grows with the store. */
  configs(): StoredConfig[] {
    const all = new Map(this.state.configs);
    for (const [id, effect] of [...this.pending, ...this.overlay]) {
      if (effect.op === 'config') all.set(id, effect.config);
    }
    return [...all.values()];
  }

  document(collection: string, id: string): unknown {
    const slot = documentSlot(collection, id);
    const effect = this.overlay.get(slot) ?? this.pending.get(slot);
    return effect?.op === 'document' ? effect.value : this.state.documents.in(collection).get(id);
  }

  /** The text that this transaction writes, by hash. */
  texts(): Map<string, string> {
    const texts = new Map<string, string>();
    for (const effect of this.effects) {
      if (effect.op !== 'config' || effect.text === undefined) continue;
      const content = contentOf(effect);
      if (content) texts.set(content.hash, effect.text);
    }
    return texts;
  }

  putConfig(effect: ConfigEffect): void {
    if (effect.text !== undefined) this.addedBytes += contentOf(effect)?.size ?? 0;
    this.effects.push(effect);
    this.overlay.set(keyId(effect.config), effect);
  }

  /** `undefined` deletes. The value must be plain JSON, and is never changed afterwards. */
  putDocument(collection: string, id: string, value: unknown): void {
    const effect: DocumentEffect = { op: 'document', collection, id, value };
    if (value !== undefined) this.addedBytes += JSON.stringify(value).length;
    this.effects.push(effect);
    this.overlay.set(documentSlot(collection, id), effect);
  }

  forgetHistory(key: ConfigKey): void {
    this.effects.push({ op: 'forget', key });
  }
}

/** What an effect's `text` is the text of. */
function contentOf({ revision, config }: ConfigEffect): ContentRef | undefined {
  return revision ?? config.draft;
}
