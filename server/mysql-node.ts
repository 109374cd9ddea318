/** What a server on MySQL adds to one with the embedded store. It loads only then. */
import type { Core } from './core/index.ts';
import { SharedRegistry } from './core/registry/shared.ts';
import { ConfdeskError } from './model/errors.ts';
import { say, wordsOf } from './model/messages/message.ts';
import { Store } from './storage/embedded/store.ts';
import { MysqlStore } from './storage/mysql/store.ts';

export { MysqlStore };

/** Resolves with the call that leaves again. */
export async function joinNodes(
  core: Core,
  store: MysqlStore,
  address: () => string,
  renewalMs?: number,
): Promise<() => Promise<void>> {
  const shared = new SharedRegistry(store, core.registry, core.changes, address, renewalMs);
  core.registry.nodes = shared.nodes;
  if (store.isNacosDatabase) core.log(wordsOf(say('storage.mysql.beside-nacos')));
  if (!store.status().readOnlyReason) {
    await mergeAggregates(core, store).catch((error: unknown) =>
      core.log('Aggregate configs could not be merged.', error),
    );
  }
  await shared.renew();
  // The lease names this node's address.
  core.changes.subscribe((topic) => {
    if (topic === 'ports') shared.nodes.announce().catch(() => undefined);
  });
  return () => shared.close();
}

async function mergeAggregates({ configs, log }: Core, store: MysqlStore): Promise<void> {
  for (const aggregate of await store.unmergedAggregates()) {
    await configs.publish({ ...aggregate, expectedMd5: '' }, { via: 'import' }).catch((error: unknown) => {
      // Another node that starts now may have been first.
      if (!(error instanceof ConfdeskError && error.code === 'conflict'))
        log('An aggregate config could not be merged.', error);
    });
  }
}

/** Connects once, and leaves a copy in the data folder so that the next start does not depend on the database. */
export async function tryDatabase(url: string, dataDir: string): Promise<void> {
  const local = await Store.open({ log: () => undefined });
  try {
    await (await MysqlStore.open({ url, local, copyDir: dataDir, log: () => undefined, needsDatabase: true })).close();
  } finally {
    await local.close();
  }
}
