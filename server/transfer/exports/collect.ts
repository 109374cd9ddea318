import type { Configs } from '../../core/configs/configs.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { checkFileCount, checkTotalBytes, type PortableConfig } from '../../model/transfer.ts';
import { inSlices } from '../../runtime/slices.ts';

/** The formal releases of these configs, all as of one moment. Drafts and gray releases stay behind. */
export async function portableConfigs(configs: Configs, keys: readonly ConfigKey[]): Promise<PortableConfig[]> {
  const sizes = keys.flatMap((key) => configs.get(key)?.formal?.size ?? []);
  checkFileCount(sizes.length);
  checkTotalBytes(sizes.reduce((sum, size) => sum + size, 0));
  // Read ahead, so that the last step, which cannot pause, has to read only what changed meanwhile.
  const texts = new Map<string, string>();
  await inSlices(keys, (key) => {
    const formal = configs.get(key)?.formal;
    if (formal) texts.set(formal.hash, configs.text(formal));
  });
  return keys.flatMap((key) => {
    const config = configs.get(key);
    if (!config?.formal) return [];
    const { namespace, group, dataId, formal } = config;
    const { type, description, appName, tags } = config.details;
    const details = { type, description, appName, tags };
    const content = texts.get(formal.hash) ?? configs.text(formal);
    return { namespace, group, dataId, content, details, encryptedDataKey: formal.encryptedDataKey };
  });
}
