import type { Collection, Transaction } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import type { Details } from '../../model/config-details.ts';
import type { ConfigKey } from '../../model/config-key.ts';

/** A config as it was when both sides last agreed. Whichever side differs from it has changed. */
export interface Base extends Details {
  readonly md5: string;
  /** The MD5 that the remote listed, which on Nacos 3 is not always its content's. */
  readonly remoteMd5: string;
  readonly description: string;
}

/** One remote's bases. */
export class Bases {
  private readonly stored: Collection<Base>;

  constructor(
    core: Core,
    private readonly remote: string,
  ) {
    this.stored = core.collection('remote-bases');
  }

  get(key: ConfigKey): Base | undefined {
    return this.stored.get(this.idOf(key));
  }

  write(transaction: Transaction, key: ConfigKey, base: Base | undefined): void {
    this.stored.write(transaction, this.idOf(key), base);
  }

  *keys(): Iterable<ConfigKey> {
    for (const id of this.stored.all().keys()) {
      const [remote, namespace, group, dataId] = JSON.parse(id) as [string, string, string, string];
      if (remote === this.remote) yield { namespace, group, dataId };
    }
  }

  clear(transaction: Transaction): void {
    for (const key of this.keys()) this.write(transaction, key, undefined);
  }

  private idOf({ namespace, group, dataId }: ConfigKey): string {
    return JSON.stringify([this.remote, namespace, group, dataId]);
  }
}
