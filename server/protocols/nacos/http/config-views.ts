/** A config as the admin calls spell it. Ids are strings, and absent values are `null`. */
import type { Configs } from '../../../core/configs/configs.ts';
import type { Details } from '../../../model/config-details.ts';
import { tenantOf } from '../../../model/config-key.ts';
import { apiIdOf, type Release, type StoredConfig } from '../../../model/config.ts';

export type View = Record<string, unknown>;
export type Published = StoredConfig & { readonly formal: Release };

export function isPublished(config: StoredConfig | undefined): config is Published {
  return config?.formal !== undefined;
}

export function v1Item(configs: Configs, config: StoredConfig, release: Release): View {
  return {
    id: String(apiIdOf(config)),
    dataId: config.dataId,
    group: config.group,
    content: configs.text(release),
    md5: release.md5,
    encryptedDataKey: release.encryptedDataKey,
    tenant: tenantOf(config.namespace),
    appName: config.details.appName ?? '',
    type: config.details.type,
  };
}

export function v1Catalog(config: Published): View {
  const { type, use = null, effect = null, schema = null } = config.details;
  return { ...times(config, config.formal), ...origin(config), type, use, effect, schema };
}

export function v3Item(
  config: StoredConfig,
  release: Pick<Release, 'md5' | 'publishedAt'>,
  details: Details = config.details,
): View {
  return {
    id: String(apiIdOf(config)),
    namespaceId: config.namespace,
    groupName: config.group,
    dataId: config.dataId,
    md5: release.md5,
    type: details.type,
    appName: details.appName ?? '',
    ...times(config, release),
  };
}

export function v3Detail(configs: Configs, config: StoredConfig, release: Release): View {
  return {
    ...v3Item(config, release),
    ...origin(config),
    content: configs.text(release),
    encryptedDataKey: release.encryptedDataKey,
  };
}

function times(config: StoredConfig, release: Pick<Release, 'publishedAt'>): View {
  return { createTime: config.createdAt, modifyTime: release.publishedAt };
}

function origin({ author, details }: StoredConfig): View {
  return {
    createUser: author.user ?? null,
    createIp: author.ip ?? null,
    desc: details.description ?? null,
    configTags: details.tags ?? null,
  };
}
