import type { ConfigKey } from '../../formats/config-key.ts';
import { checkFileCount, checkTotalBytes, type PortableConfig } from '../../formats/transfer.ts';
import type { Configs } from '../configs/configs.ts';
import { readFormalsAhead } from '../configs/read-ahead.ts';

/** The formal releases of these configs, all as of one moment. Drafts and gray releases stay behind. */
export async function portableConfigs(configs: Configs, keys: readonly ConfigKey[]): Promise<PortableConfig[]> {
  const sizes = keys.flatMap((key) => configs.get(key)?.formal?.size ?? []);
  checkFileCount(sizes.length);
  checkTotalBytes(sizes.reduce((sum, size) => sum + size, 0));
  const textOf = await readFormalsAhead(configs, keys);
  return keys.flatMap((key) => {
    const config = configs.get(key);
    if (!config?.formal) return [];
    const { namespace, group, dataId, formal } = config;
    const { type, description, appName, tags } = config.details;
    const details = { type, description, appName, tags };
    return { namespace, group, dataId, content: textOf(formal), details, encryptedDataKey: formal.encryptedDataKey };
  });
}
