import { onTestFinished } from 'vitest';
import { Core, type CoreLimits } from '../../server/core/index.ts';
import { switchFormat } from '../../server/protocols/sofa/records.ts';
import { Store, type StoreOptions } from '../../server/storage/embedded/store.ts';
import { author, keyNamed } from './server.ts';

/** The model on its store, without any port. */
export async function openCore(options: Partial<StoreOptions> = {}, limits?: CoreLimits) {
  const logged: string[] = [];
  const log = (message: string) => void logged.push(message);
  const store = await Store.open({ log, ...options });
  const core = new Core(store, log, switchFormat, limits);
  const close = () => (core.close(), store.close());
  onTestFinished(close);
  const { configs } = core;
  return {
    core,
    store,
    configs,
    logged,
    close,
    publish: (dataId: string, content: string, more = {}) =>
      configs.publish({ ...keyNamed(dataId), content, ...more }, author),
    history: (dataId: string) => configs.history(keyNamed(dataId)).map((revision) => configs.text(revision)),
    /** Every formal release by dataId. */
    contents: () =>
      Object.fromEntries(
        configs.list().flatMap(({ dataId, formal }) => (formal ? [[dataId, configs.text(formal)]] : [])),
      ),
  };
}
