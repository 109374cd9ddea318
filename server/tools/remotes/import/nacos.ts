import {
  inParallel,
  oneByOne,
  type AdminClient,
  type OnProgress,
  type RemoteConfig,
} from '../../../client/admin/index.ts';
import { describeKey, isNacosName, keyId, keyOf } from '../../../model/config-key.ts';
import { ConfdeskError, describeFailure } from '../../../model/errors.ts';
import type { ImportItem, PortableConfig } from '../../../model/transfer.ts';
import { md5Of } from '../../../runtime/md5.ts';
import type { Target } from '../../../transfer/plan.ts';
import type { RemoteServer, RemoteWrite } from './server.ts';

interface Attempt {
  readonly config: PortableConfig;
  readonly before: RemoteConfig | undefined;
}

/** Config by config: Nacos's own import is no more atomic, misreports conflicts and takes only 10 MB. */
export class RemoteNacos implements RemoteServer {
  readonly atomic = false;

  constructor(
    private readonly admin: AdminClient,
    private readonly progress: (label: string) => OnProgress,
  ) {}

  async read(namespace: string, group?: string): Promise<PortableConfig[]> {
    const listed = await this.admin.list(namespace, { group, onProgress: this.progress('Listing') });
    const configs = await inParallel(listed, (key) => this.admin.read(key), this.progress('Reading'));
    return configs.filter((config) => config !== undefined);
  }

  async targets(namespace: string, configs: readonly PortableConfig[]): Promise<Map<string, Target>> {
    const listed = await this.admin.list(namespace, { onProgress: this.progress('Listing') });
    const targets = new Map<string, Target>(
      listed.map((row) => [keyId(row), { md5: row.md5, details: { type: row.type } }]),
    );
    // A listing has no descriptions or data keys, which decide only where the content is the same.
    const close = configs.filter(
      (config) => config.details && targets.get(keyId(config))?.md5 === md5Of(config.content),
    );
    for (const config of await inParallel(close, (key) => this.admin.read(key), this.progress('Comparing'))) {
      if (config) targets.set(keyId(config), config);
    }
    return targets;
  }

  screen(item: ImportItem): ImportItem {
    if (!('config' in item) || [item.config.group, item.config.dataId].every(isNacosName)) return item;
    const detail = 'Nacos allows only letters, digits and _ . : - in a name.';
    return { path: item.path, key: keyOf(item.config), outcome: 'invalid', reason: 'refused', detail };
  }

  /** Nacos has no transactions, so a failure takes back what was written. */
  async write({ namespace, configs, targets }: RemoteWrite): Promise<void> {
    await this.admin.ensureNamespaces([{ id: namespace }]);
    const attempts: Attempt[] = [];
    const failures: string[] = [];
    const publish = async (config: PortableConfig): Promise<void> => {
      if (failures.length > 0) return;
      try {
        const before = await this.admin.expect(config, targets.get(keyId(config))?.md5 ?? '');
        attempts.push({ config, before });
        await this.admin.replace(before, config);
      } catch (error) {
        failures.push(`${describeKey(config)} could not be published: ${describeFailure(error)}`);
      }
    };
    await oneByOne(configs, publish, this.progress('Publishing'));
    if (failures[0] === undefined) return;

    const undone = await oneByOne(attempts, (attempt) => this.undo(attempt), this.progress('Taking back'));
    const left = undone.filter((done) => !done).length;
    const state = left === 0 ? 'All else was taken back.' : `Up to ${left} configs could not be taken back.`;
    throw new ConfdeskError('conflict', `${failures[0]} ${state}`);
  }

  private async undo({ config, before }: Attempt): Promise<boolean> {
    try {
      const now = await this.admin.read(config);
      // Either our write never arrived, or someone else's followed it.
      if (now?.md5 !== md5Of(config.content)) return true;
      if (!before) await this.admin.remove(config, now.md5);
      else
        await this.admin.replace(now, {
          ...before,
          details: { description: '', appName: '', tags: '', ...before.details },
        });
      return true;
    } catch {
      return false;
    }
  }
}
