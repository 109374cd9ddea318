import type { ListedConfig, RemoteNamespace } from '../../client/admin/index.ts';
import type { Core } from '../../core/index.ts';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Difference, DifferenceState } from '../../model/remote-changes.ts';
import { md5Of } from '../../runtime/md5.ts';
import { inSlices } from '../../runtime/slices.ts';
import { Bases } from './bases.ts';
import { localOf, stateOf } from './states.ts';
import type { RemoteState } from './write.ts';

export interface Selection {
  readonly namespaces: readonly string[];
  readonly group?: string;
  /** Each must exist on one side at least, so that a misspelt one is not reported as up to date. */
  readonly dataIds?: readonly string[];
}

export interface Differences {
  readonly differences: Difference[];
  /** How many configs are equal on both sides. */
  readonly same: number;
}

/** What a remote held when it was last asked, without content. Local edits show against it with no new request. */
export class Mirror {
  readonly bases: Bases;
  /** Undefined where the user may not list them. */
  namespaces: readonly RemoteNamespace[] | undefined;
  private readonly listings = new Map<string, Map<string, ListedConfig>>();

  constructor(
    private readonly core: Core,
    remote: string,
  ) {
    this.bases = new Bases(core, remote);
  }

  replace(namespace: string, configs: readonly ListedConfig[]): void {
    this.listings.set(namespace, new Map(configs.map((config) => [keyId(config), config])));
  }

  get(key: ConfigKey): ListedConfig | undefined {
    return this.listings.get(key.namespace)?.get(keyId(key));
  }

  /** Takes in what a read or a write of one config showed. */
  note(key: ConfigKey, held: RemoteState | undefined): void {
    const listing = this.listings.get(key.namespace);
    if (!held) return void listing?.delete(keyId(key));
    const { type, description = '' } = held.details;
    listing?.set(keyId(key), { ...keyOf(key), md5: held.md5 ?? md5Of(held.content), type, description });
  }

  stateOf(key: ConfigKey): DifferenceState | undefined {
    return stateOf(localOf(this.core.configs.get(key)), this.get(key), this.bases.get(key));
  }

  /** A namespace that was never listed has no differences, rather than every config missing. */
  async differences({ namespaces, group, dataIds }: Selection): Promise<Differences> {
    const listed = new Set(namespaces.filter((id) => this.listings.has(id)));
    const all: ConfigKey[] = [...listed].flatMap((id) => [...(this.listings.get(id)?.values() ?? [])]);
    for (const config of this.core.configs.all())
      if (config.formal && listed.has(config.namespace) && !this.get(config)) all.push(config);
    const named = dataIds && new Set(dataIds);
    const keys = all.filter((key) => (group ?? key.group) === key.group && (named?.has(key.dataId) ?? true));
    const found = new Set(named && keys.map(({ dataId }) => dataId));
    const unknown = dataIds?.find((dataId) => !found.has(dataId));
    if (unknown !== undefined)
      throw new ConfdeskError(
        'not-found',
        say('remotes.on-neither-side', { dataId: unknown, namespaces: namespaces.join(', ') }),
      );

    const differences: Difference[] = [];
    await inSlices(keys, (key) => {
      const state = this.stateOf(key);
      if (!state) return;
      const localVersion = localOf(this.core.configs.get(key))?.version ?? 0;
      const { namespace, group, dataId } = key;
      differences.push({ namespace, group, dataId, state, localVersion, remoteMd5: this.get(key)?.md5 ?? '' });
    });
    differences.sort((a, b) => (keyId(a) < keyId(b) ? -1 : 1));
    return { differences, same: keys.length - differences.length };
  }
}
