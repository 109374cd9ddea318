/** What following keeps in the data folder. It loads at every start, so it imports no client and no parser. */
import type { Transaction } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import type { InstanceChoice } from '../../core/registry/model.ts';
import type { KeyOverride } from '../../formats/key-overrides.ts';
import type { KeyedType } from '../../formats/layout.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { ConfigType } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Instance, ServiceKey } from '../../model/service.ts';

/** Holds one `Following`, under `followingId`, while a remote's switch is on. */
export const followingCollection = 'following';
export const followingId = 'current';

export interface Following {
  /** A saved remote's name, or the address given to `serve --follow`. */
  readonly remote: string;
  /** Empty means all. */
  readonly namespaces: readonly string[];
  /** Accounts on other machines that get what this machine gets. */
  readonly accounts: readonly string[];
  /** What an app published here after this time is served in place of the team's. */
  readonly since: number;
}

export interface TeamConfig {
  readonly content: string;
  /** As the team's server states it, which is what it compares a listen with. */
  readonly md5: string;
  readonly type: ConfigType;
  readonly encryptedDataKey: string;
}

export interface ConfigRecording {
  readonly key: ConfigKey;
  /** Null if the team's server said that there is none. */
  readonly config: TeamConfig | null;
  /** The team once had it, so a local config of that name is a leftover even after the team deletes its own. */
  readonly existed: boolean;
  /** The last text that the overrides fitted, kept while they do not fit `config`. */
  readonly fitted?: TeamConfig;
  readonly at: number;
}

export interface Override {
  readonly key: ConfigKey;
  /** How `keys` are spelt. Fixed when the first is set, so that a change of the team's type field cannot drop them. */
  readonly type?: KeyedType;
  readonly keys: readonly (KeyOverride & { readonly off?: boolean })[];
  /** While it is on, `keys` are not applied. */
  readonly whole?: { readonly content: string; readonly replacedMd5: string; readonly off?: boolean };
}

interface Shelves {
  configs: ConfigRecording;
  services: { readonly key: ServiceKey; readonly instances: readonly Instance[] };
  names: readonly string[];
  overrides: Override;
  choices: { readonly key: ServiceKey; readonly choice: InstanceChoice };
  /** One value, with an empty id: where the recordings came from, and when that server last answered. */
  contact: { readonly address: string; readonly at?: number };
}

export const recordedKinds = ['configs', 'services', 'names', 'contact'] as const;
const allKinds = [...recordedKinds, 'overrides', 'choices'] as const;

/** One remote's values of one kind. */
export class Shelf<Kind extends keyof Shelves> {
  private readonly collection;
  private readonly prefix: string;

  constructor(core: Core, kind: Kind, remote: string) {
    this.collection = core.collection<Shelves[Kind]>(`follow-${kind}`);
    this.prefix = `${remote}\0`;
  }

  entries(): [id: string, value: Shelves[Kind]][] {
    return [...this.collection.all()]
      .filter(([id]) => id.startsWith(this.prefix))
      .map(([id, value]) => [id.slice(this.prefix.length), value]);
  }

  get(id: string): Shelves[Kind] | undefined {
    return this.collection.get(this.prefix + id);
  }

  async put(id: string, value: Shelves[Kind] | undefined): Promise<void> {
    await this.collection.update(this.prefix + id, () => value);
  }

  read(transaction: Transaction, id: string): Shelves[Kind] | undefined {
    return this.collection.read(transaction, this.prefix + id);
  }

  write(transaction: Transaction, id: string, value: Shelves[Kind] | undefined): void {
    this.collection.write(transaction, this.prefix + id, value);
  }

  clear(transaction: Transaction): void {
    for (const [id] of this.entries()) this.write(transaction, id, undefined);
  }
}

/** Every remote that has been followed, with the address at which it last answered. */
export function followedBefore(core: Core): { remote: string; address: string }[] {
  const contacts = core.collection<Shelves['contact']>('follow-contact').all();
  return [...contacts].map(([id, { address }]) => ({ remote: id.slice(0, -1), address }));
}

/** Gives all that one name holds to another, which keeps what it already has. */
export function renameFollowed(core: Core, transaction: Transaction, from: string, to: string): void {
  for (const kind of allKinds) {
    const [source, target] = [new Shelf(core, kind, from), new Shelf(core, kind, to)];
    for (const [id, value] of source.entries()) target.write(transaction, id, target.read(transaction, id) ?? value);
    source.clear(transaction);
  }
}

/** For a remote that is being removed. Its recordings hold the team's secrets, so they go with it. */
export function forgetFollowed(core: Core, transaction: Transaction, remote: string): void {
  const switchedOn = core.collection<Following>(followingCollection).read(transaction, followingId)?.remote;
  if (remote === switchedOn || remote === core.serving.upstreamName)
    throw new ConfdeskError('conflict', say('follow.still-followed', { remote }), { remote });
  for (const kind of allKinds) new Shelf(core, kind, remote).clear(transaction);
}
