import { hash } from 'node:crypto';
import type { Configs } from '../../core/configs/configs.ts';
import { keyId } from '../../model/config-key.ts';
import { hasRelease, type StoredConfig } from '../../model/config.ts';

export interface Listing {
  /** By name. */
  readonly files: readonly StoredConfig[];
  /** An empty group has one too, or SDKs would not see its last file go. */
  readonly revision: string;
}

interface Group {
  readonly files: Map<string, StoredConfig>;
  listing: Listing | undefined;
}

/** The released files of each group. SDKs ask every few seconds whether a group has changed, so that costs no scan. */
export class Groups {
  private groups: Map<string, Group> | undefined;

  constructor(private readonly configs: Configs) {
    configs.onChange(({ config }) => this.groups && place(this.groups, config));
  }

  listing(namespace: string, name: string): Listing {
    const group = (this.groups ??= this.index()).get(groupId(namespace, name));
    return group ? (group.listing ??= listingOf([...group.files.values()])) : listingOf([]);
  }

  private index(): Map<string, Group> {
    const groups = new Map<string, Group>();
    for (const config of this.configs.all()) place(groups, config);
    return groups;
  }
}

function groupId(namespace: string, group: string): string {
  return keyId({ namespace, group, dataId: '' });
}

function place(groups: Map<string, Group>, config: StoredConfig): void {
  const id = groupId(config.namespace, config.group);
  const group = groups.get(id) ?? { files: new Map<string, StoredConfig>(), listing: undefined };
  group.listing = undefined;
  if (hasRelease(config)) group.files.set(config.dataId, config);
  else group.files.delete(config.dataId);
  if (group.files.size > 0) groups.set(id, group);
  else groups.delete(id);
}

function listingOf(files: StoredConfig[]): Listing {
  files.sort((a, b) => (a.dataId < b.dataId ? -1 : 1));
  return { files, revision: hash('sha1', files.map(({ dataId, version }) => `${dataId}\0${version}\0`).join('')) };
}
