import { isAtLeast } from '../../../formats/version-numbers.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { say, type Message } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { ConfigDataOptions } from './config-data.ts';
import type { NacosConfigs, Wanted } from './nacos-configs.ts';
import { checkBinding } from './nacos-bootstrap.ts';
import { NacosSettings } from './nacos-settings.ts';
import { Environment } from './environment.ts';
import { looseSpelling } from './names.ts';
import { documentSources, type Source } from './source.ts';
import type { App } from './start.ts';

const parameterNames = ['group', 'refreshEnabled', 'preference'];

/** Loads `nacos:` locations for one pass over the config files. */
export function nacosImporter(app: App, configs: NacosConfigs, notes: Notes): ConfigDataOptions['importNacos'] {
  const { release } = app;
  let first: NacosSettings | undefined;
  const loaded = new Set<string>();

  return async (location, optional, { visible, beforeProfiles }) => {
    const current = new NacosSettings(visible, app, 'import');
    const obstacle = obstacleTo(location, app, current);
    if (obstacle) {
      // Spring then takes the location for a file's name.
      if (optional && (/\.(ya?ml|properties|xml|json)$/i.test(location) || skipsUnknownEndings(app.boot)))
        return undefined;
      throw new StartFailure(obstacle);
    }
    first ??= current;
    const settings = release.sharesImportSettings ? first : current;
    checkBinding(settings);
    configs.refreshEnabled ??= settings.flag('refresh-enabled') !== false;

    const [, dataId = '', query] = /^nacos:\/?([^?]*)(?:\?(.*))?$/s.exec(location) ?? [];
    if (!/^[^/\s]+$/.test(dataId)) throw new StartFailure(say('explain.import-without-data-id', { location }));
    const parameters = new URLSearchParams(query);
    for (const name of parameters.keys()) {
      if (!parameterNames.includes(name)) notes.add('warning', 'unknown-parameter', { dataId, name });
    }

    const parameter = (name: string): string | undefined => parameters.getAll(name).findLast(Boolean);
    const group = parameter('group') ?? (settings.text('group') || defaultGroup);
    const wanted: Wanted = {
      group,
      dataId,
      extension: /\.([^.]*)$/.exec(dataId)?.[1] ?? (settings.text('file-extension') || 'properties'),
      loadedBy: 'import',
      required: !optional,
      refreshes:
        (parameter('refreshEnabled')?.toLowerCase() ?? String(settings.flag('refresh-enabled') !== false)) === 'true',
    };
    const id = JSON.stringify([wanted, parameter('preference')]);
    if (release.sharesImportSettings && loaded.has(id)) return undefined;
    loaded.add(id);
    const config = await configs.load(first.connection(), wanted);
    const { facts: nacos, path } = config;
    const general = release.preference ? generalPreference(settings.keyOf('preference'), beforeProfiles, app.boot) : {};
    const failure = config.failure ?? general.failure;
    if (failure && !optional) throw new StartFailure(failure);
    if (general.failure) notes.add('warning', 'invalid-config', { dataId, reason: general.failure });
    if (nacos.status === 'missing' && nacos.origin === 'server' && !optional)
      notes.add('warning', 'import-missing', { dataId });

    const documents = failure ? [] : config.documents;
    const preference = parameter('preference') ?? general.value;
    // A config with no keys gives Spring no source, so it must not displace one of the same name.
    const name = release.groupInName || documents.length === 0 ? `${group}@${dataId}` : dataId;
    return {
      sources: documentSources({ name, kind: 'nacos', path, nacos }, documents.length > 0 ? documents : [new Map()]),
      profileSpecific: release.preference && preference?.toLowerCase() === 'remote',
      mayImport: release.nestedImports,
    };
  };
}

/** The loader reads `preference` from the documents that were there before the profiles, and refuses a profile's. */
function generalPreference(
  key: string,
  sources: readonly Source[],
  boot: string,
): { value?: string; failure?: Message } {
  const holder = sources.find((source) => looseSpelling(source, key) !== undefined);
  if (holder?.inactive !== undefined)
    return { failure: say('explain.setting-in-profile', { key, source: holder.name }) };
  const value = new Environment(sources, boot).bind(key)?.trim();
  return !value || /^(local|remote)$/i.test(value)
    ? { value }
    : { failure: say('explain.bad-setting', { key, value }) };
}

/** Earlier versions refuse even an optional file whose ending has no loader. With no patch number, the latest is meant. */
function skipsUnknownEndings(boot: string): boolean {
  const firstPatch = ['2.7.17', '3.0.12', '3.1.5'].find((each) => boot.startsWith(each.slice(0, 4)));
  return isAtLeast(boot, firstPatch ?? '2.7');
}

/** Why nothing in the app can load this location. */
function obstacleTo(location: string, { starter, release }: App, settings: NacosSettings): Message | undefined {
  if (starter === 'none') return say('explain.import-without-starter', { location });
  if (!release.imports) return say('explain.import-unsupported', { location, version: release.version });
  return settings.flag('enabled') === false ? say('explain.import-disabled', { location }) : undefined;
}
