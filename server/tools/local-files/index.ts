import { serverIdsOf } from '../../client/layouts/index.ts';
import { namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import type { Reason } from '../../model/messages/file-reasons.ts';
import { inSlices } from '../../runtime/slices.ts';
import { toHost } from '../../wire/nacos-service-info.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import type { Sources } from './edit/requests.ts';
import { Follower } from './follower.ts';
import type { Inventory } from './inventory.ts';
import { configKeyOf, type FileKind } from './model.ts';
import type { NamingInstance } from './naming-data.ts';
import { overridesOf, type Override } from './overrides.ts';
import { problemsOf, type ServerValues } from './problems.ts';
import { SdkFiles } from './sdk-files.ts';

export { fingerprintAt } from '../../core/plans/file-medium.ts';
export { instancesIn } from './edit/naming-plans.ts';
export { scannedFile } from './edit/requests.ts';
export { configOverrides, overridesOf } from './overrides.ts';
export { previewRecovery, recover } from './recovery.ts';
export { readText } from './scan/contents.ts';
export { configDetail, configRows } from './views/config-views.ts';
export { namingViews, serviceView } from './views/naming-views.ts';

export interface FileProblem {
  readonly path: string;
  readonly kind: FileKind;
  readonly key: ConfigKey | undefined;
  readonly reason: Reason;
}

/** The SDK files on this disk, beside what this server holds. Nothing is scanned until something asks. */
export class LocalFiles implements Tool {
  readonly files: SdkFiles;
  private readonly follower: Follower;

  constructor(readonly host: ToolHost) {
    const { core, ports, sdkHome, dataDir } = host;
    this.files = new SdkFiles({
      home: sdkHome,
      dataDir,
      expectOurs: () => core.expectOwnFolder(),
      servers: () => [ports.nacos.address],
      onChange: () => {
        this.follower.forget();
        core.changes.mark('files');
      },
    });
    this.follower = new Follower(this.files, core.log);
  }

  get server(): ServerValues {
    const { core, ports } = this.host;
    return {
      ids: serverIdsOf(ports.nacos.address),
      md5sOf(key) {
        const config = core.serving.get(key);
        if (!config?.revisionCount) return undefined;
        return [...(config.formal ? [config.formal] : []), ...config.grays].map(({ md5 }) => md5);
      },
      isSourceOf: (file, key) => core.configs.history(key).some(({ md5 }) => md5 === file.md5),
    };
  }

  get sources(): Sources {
    return { server: this.server, registry: (...name) => this.registered(...name) };
  }

  /** A service's instances in this server's registry, in the shape of a naming file. */
  registered(namespace: string, group: string, service: string): NamingInstance[] {
    const key = { namespace: namespaceOf(namespace), group, name: service };
    const { instances } = this.host.core.registry.services.view(key, { address: '' });
    return instances.map((instance) => ({ ...toHost(key, instance) }));
  }

  /** Asking also keeps the disk followed for a while; changes are announced under the topic `files`. */
  inventory(): Promise<Inventory> {
    return this.follower.current();
  }

  async overrides(): Promise<Override[]> {
    return overridesOf(await this.inventory());
  }

  async problems(): Promise<FileProblem[]> {
    const inventory = await this.inventory();
    const { server } = this;
    const problems: FileProblem[] = [];
    await inSlices(inventory.files, (file) => {
      for (const reason of problemsOf(inventory, file, server)) {
        problems.push({ path: file.path, kind: file.kind, key: configKeyOf(file), reason });
      }
    });
    return problems;
  }

  async close(): Promise<void> {
    this.follower.close();
    await this.files.settled();
  }
}
