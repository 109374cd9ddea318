import { keyOf } from '../../formats/config-key.ts';
import type { PortableConfig } from '../../formats/transfer.ts';
import type { Configs } from '../configs/configs.ts';
import type { StoredConfig } from '../configs/model.ts';

/** The formal releases of these configs. Drafts and gray releases stay behind. */
export function portableConfigs(configs: Configs, chosen: readonly (StoredConfig | undefined)[]): PortableConfig[] {
  return chosen.flatMap((config) => {
    if (!config?.formal) return [];
    const { type, description, appName, tags } = config.details;
    return {
      ...keyOf(config),
      content: configs.text(config.formal),
      details: { type, description, appName, tags },
      encryptedDataKey: config.formal.encryptedDataKey,
    };
  });
}
