import { AdminClient, type OnProgress } from '../../../client/admin/index.ts';
import type { NacosHttpOptions } from '../../../client/nacos-http.ts';
import { keyId } from '../../../model/config-key.ts';
import type { ImportItem, ImportPlan } from '../../../model/transfer.ts';
import { planImport, type ImportRules } from '../../../transfer/plan.ts';
import { RemoteConfdesk } from './confdesk.ts';
import { RemoteNacos } from './nacos.ts';
import type { RemoteServer } from './server.ts';

export async function withRemoteServer<Result>(
  options: NacosHttpOptions,
  progress: (label: string) => OnProgress,
  work: (server: RemoteServer) => Promise<Result>,
): Promise<Result> {
  const admin = new AdminClient(options);
  try {
    const { implementation } = await admin.info();
    return await work(
      implementation === 'confdesk' ? new RemoteConfdesk(admin.http) : new RemoteNacos(admin, progress),
    );
  } finally {
    admin.close();
  }
}

export interface PreparedImport {
  readonly plan: ImportPlan;
  commit(): Promise<void>;
}

export async function prepareRemoteImport(
  server: RemoteServer,
  namespace: string,
  found: readonly ImportItem[],
  rules: ImportRules,
): Promise<PreparedImport> {
  const items = found.map((item) => server.screen(item));
  const targets = await server.targets(
    namespace,
    items.flatMap((item) => ('config' in item ? item.config : [])),
  );
  const { plan, writes: configs } = await planImport(items, (key) => targets.get(keyId(key)), rules);
  return {
    plan,
    async commit() {
      if (configs.length > 0) await server.write({ namespace, configs, policy: rules.policy, targets });
    },
  };
}
