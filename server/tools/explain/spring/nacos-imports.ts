import { defaultGroup } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { Release } from '../releases.ts';
import type { ConfigDataOptions } from './config-data.ts';
import type { Environment } from './environment.ts';
import type { NacosConfigs } from './nacos-configs.ts';
import { connectionOf, firstSetting, settingsPrefix } from './nacos-settings.ts';
import { documentSources } from './source.ts';

const parameterNames = ['group', 'refreshEnabled', 'preference'];

/** Loads `nacos:` locations for one pass over the config files. */
export function nacosImporter(configs: NacosConfigs, release: Release, notes: Notes): ConfigDataOptions['importNacos'] {
  let first: Environment | undefined;
  const loaded = new Set<string>();

  return async (location, optional, visible) => {
    if (!release.imports || visible.bindFlag(`${settingsPrefix}.enabled`) === false) {
      if (optional) return undefined;
      const reason = release.imports
        ? say('explain.import-disabled', { location })
        : say('explain.import-unsupported', { location, version: release.version });
      throw new StartFailure(reason);
    }
    first ??= visible;
    const settings = release.sharesImportSettings ? first : visible;
    const setting = (name: string): string | undefined => firstSetting(settings, `${settingsPrefix}.${name}`);

    const [, dataId = '', query] = /^nacos:\/?([^?]*)(?:\?(.*))?$/s.exec(location) ?? [];
    if (!/^[^/\s{}]+$/.test(dataId)) throw new StartFailure(say('explain.import-without-data-id', { location }));
    const parameters = new URLSearchParams(query);
    for (const name of parameters.keys()) {
      if (!parameterNames.includes(name)) notes.add('warning', 'unknown-parameter', { dataId, name });
    }
    if (release.sharesImportSettings && loaded.has(location)) return undefined;
    loaded.add(location);

    const group =
      parameters.get('group') ?? setting('group') ?? settings.bind('spring.cloud.nacos.group') ?? defaultGroup;
    const extension = /\.([^.]*)$/.exec(dataId)?.[1] ?? setting('file-extension') ?? 'properties';
    const connection = connectionOf(first, 'import', release.blanksPublic);
    const { facts, path, documents, failure } = await configs.load(connection, group, dataId, extension);
    if (failure && !optional) throw new StartFailure(failure);
    if (facts.status === 'missing' && facts.origin === 'server' && !optional)
      notes.add('warning', 'import-missing', { dataId });

    const refreshEnabled = parameters.get('refreshEnabled')?.toLowerCase() ?? 'true';
    const refreshes = refreshEnabled === 'true' && settings.bindFlag(`${settingsPrefix}.refresh-enabled`) !== false;
    const preference = parameters.get('preference') ?? setting('preference');
    const name = release.groupInName ? `${group}@${dataId}` : dataId;
    const nacos = { ...facts, loadedBy: 'import', refreshes: refreshes && failure === undefined } as const;
    return {
      sources: documentSources({ name, kind: 'nacos', path, nacos }, documents.length > 0 ? documents : [new Map()]),
      profileSpecific: release.preference && preference?.toLowerCase() === 'remote',
    };
  };
}
