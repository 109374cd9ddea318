import { releaseFor, type Release, type StoredConfig } from '../../model/config.ts';
import type { PolarisCall } from './call.ts';
import { Code, refusal, succeeded } from './codes.ts';
import { echoKey, keyToRead, toNamespace } from './keys.ts';
import type { Answer, DiscoverRequest, FileInfo, ListRequest } from './schema.ts';
import { decodeTags } from './tags.ts';
import { noteFetch } from './watch.ts';

const unchanged: Answer = { code: Code.noChange, info: 'discover data is no change' };

/** Always with content: Java takes "no change" for a failure. */
export function getFile(call: PolarisCall, file: FileInfo): Answer {
  const key = keyToRead(file);
  const served = call.core.reads.serve(call.client, key, call.exchange);
  noteFetch(call, key);
  if (!served) return { code: Code.notFound, info: 'not found resource', configFile: echoKey(key, file.namespace) };
  const { config, release, content } = served;
  return { configFile: { content, encrypted: false, ...describe(config, release, file.namespace) }, ...succeeded };
}

export function listFiles({ groups, client, exchange }: PolarisCall, request: ListRequest): Answer {
  const { namespace, name: group } = request.configFileGroup ?? {};
  if (!group) throw refusal(Code.badRequest, 'The group is missing.');
  const { files, revision } = groups.listing(toNamespace(namespace), group);
  exchange.note = `${namespace ?? ''} / ${group.slice(0, 128)}`;
  if (revision === request.revision) {
    exchange.outcome = 'unchanged';
    return unchanged;
  }
  const configFileInfos = files.flatMap((config) => {
    const release = releaseFor(config, client.labels);
    return release ? describe(config, release, namespace) : [];
  });
  return { ...succeeded, revision, namespace, group, configFileInfos };
}

export function discover(call: PolarisCall, { type, configFile = {}, revision }: DiscoverRequest): Answer {
  const { namespace, group } = configFile;
  switch (type) {
    case 'CONFIG_FILE': {
      const answer = getFile(call, configFile);
      return { type, revision: answer.configFile?.version?.toString(), ...answer };
    }
    case 'CONFIG_FILE_Names': {
      const answer = listFiles(call, { revision, configFileGroup: { namespace, name: group } });
      return { type, configFileNames: answer.configFileInfos, ...answer };
    }
    case 'CONFIG_FILE_GROUPS': {
      const groups = new Set(call.core.configs.list(toNamespace(namespace)).map((config) => config.group));
      return { ...succeeded, type, configFileGroups: [...groups].sort().map((name) => ({ namespace, name })) };
    }
    default:
      throw refusal(Code.badDiscoverType, 'The type must be CONFIG_FILE, CONFIG_FILE_Names or CONFIG_FILE_GROUPS.');
  }
}

/** The version is the config's, whichever release is served, so that it also rises when a gray release ends. */
function describe(config: StoredConfig, release: Release, spelling: string | undefined): FileInfo {
  return {
    namespace: spelling,
    group: config.group,
    fileName: config.dataId,
    version: config.version,
    md5: release.md5,
    tags: decodeTags(config.details.tags),
    releaseTime: localTime(release.publishedAt),
  };
}

/** `yyyy-MM-dd HH:mm:ss`. SDKs fail a whole listing on any other form. */
function localTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}
