/** Which configs bootstrap mode loads, and where they rank. */
import { mergeDocuments } from '../../../formats/parse.ts';
import { splitList } from '../../../formats/split-list.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { Release } from '../releases.ts';
import { Environment } from './environment.ts';
import type { NacosConfigs } from './nacos-configs.ts';
import { connectionOf, firstSetting, settingsPrefix } from './nacos-settings.ts';
import { withGroups } from './profiles.ts';
import { uniqueByName, type Source } from './source.ts';

interface Wanted {
  readonly dataId: string;
  readonly group: string;
  readonly extension: string;
  readonly refresh: boolean;
}

export interface BootstrapContext {
  /** The Nacos settings come from here: everything but the application files. */
  readonly settings: Environment;
  readonly main: Environment;
  readonly profiles: readonly string[];
  readonly configs: NacosConfigs;
  readonly release: Release;
  readonly notes: Notes;
}

export async function loadBootstrapConfigs(context: BootstrapContext): Promise<Source[]> {
  const { settings, configs, release, notes } = context;
  const connection = connectionOf(settings, 'bootstrap', release.blanksPublic);
  const listens = settings.bindFlag(`${settingsPrefix}.refresh-enabled`) !== false;
  const wanted = [...extraConfigs(settings), ...applicationConfigs(context)];

  const sources: Source[] = [];
  for (const { dataId, group, extension } of wanted) {
    if (dataId.trim() === '') throw new StartFailure(say('explain.no-data-id'));
    const { facts, path, documents } = await configs.load(connection, group, dataId, extension);
    if (documents.some((each) => each.has('spring.config.activate.on-profile') || each.has('spring.profiles'))) {
      notes.add('warning', 'profile-ignored', { dataId });
    }
    // Of a config that is listed twice, the first listing decides.
    const refreshes =
      listens && wanted.find((each) => each.dataId === dataId && each.group === group)?.refresh === true;
    sources.unshift({
      name: `bootstrapProperties-${dataId},${group}`,
      kind: 'nacos',
      path,
      properties: mergeDocuments(documents),
      nacos: { ...facts, loadedBy: 'bootstrap', refreshes },
    });
  }
  return uniqueByName(sources);
}

/** The three flags count only when they are stored in Nacos. */
export function placeBootstrapConfigs(nacos: Source[], local: Source[], boot: string): Source[] {
  const remote = new Environment(nacos, boot);
  const flag = (name: string): boolean | undefined => remote.bindFlag(`spring.cloud.config.${name}`);
  if (flag('allow-override') === false) return [...nacos, ...local];
  if (flag('override-none')) return [...local, ...nacos];
  if (flag('override-system-properties') !== false) return [...nacos, ...local];
  return local.flatMap((source) => (source.kind === 'environment' ? [source, ...nacos] : source));
}

function applicationConfigs({ settings, main, profiles, release }: BootstrapContext): Wanted[] {
  const setting = (name: string): string | undefined => firstSetting(settings, `${settingsPrefix}.${name}`);
  // Java joins a missing name into the dataId as "null".
  const prefix = setting('prefix') ?? setting('name') ?? main.bind('spring.application.name');
  const extension = setting('file-extension') ?? 'properties';
  const group = setting('group') ?? defaultGroup;
  const ordered = release.membersFirst ? withGroups(profiles, main, true) : profiles;
  return [
    ...(prefix !== undefined && release.bareDataId ? [prefix] : []),
    ...['', ...ordered.map((profile) => `-${profile}`)].map((suffix) => `${prefix ?? 'null'}${suffix}.${extension}`),
  ].map((dataId) => ({ dataId, group, extension, refresh: true }));
}

export function extraConfigs(settings: Environment): Wanted[] {
  return [...sharedConfigs(settings), ...extensionConfigs(settings)];
}

function sharedConfigs(settings: Environment): Wanted[] {
  const older = (name: string): string[] => splitList(settings.bind(`${settingsPrefix}.${name}`) ?? '');
  const refreshable = older('refreshable-dataids');
  const dataIds = new Set([...older('shared-dataids'), ...refreshable]);
  return [
    ...listedConfigs(settings, 'shared-configs'),
    ...Array.from(dataIds, (dataId) => listed(dataId, undefined, refreshable.includes(dataId))),
  ];
}

function extensionConfigs(settings: Environment): Wanted[] {
  const current = listedConfigs(settings, 'extension-configs');
  return current.length > 0 ? current : listedConfigs(settings, 'ext-config');
}

/** An item is a bare dataId, or has `data-id`, `group` and `refresh`. */
function listedConfigs(settings: Environment, name: string): Wanted[] {
  const list = `${settingsPrefix}.${name}`;
  const from = settings.listSupplier(list);
  if (!from) return [];
  if (settings.bind(list, from) !== undefined) return settings.bindList(list).map((dataId) => listed(dataId));
  const configs: Wanted[] = [];
  for (;;) {
    const item = `${list}[${configs.length}]`;
    const dataId = settings.bind(item, from) ?? settings.bind(`${item}.data-id`, from);
    const [group, refresh] = [settings.bind(`${item}.group`, from), settings.bindFlag(`${item}.refresh`, from)];
    if ((dataId ?? group ?? refresh) === undefined) return configs;
    configs.push(listed(dataId ?? '', group, refresh));
  }
}

function listed(dataId: string, group = defaultGroup, refresh = false): Wanted {
  return { dataId, group, refresh, extension: /.\.([^.]+)$/.exec(dataId)?.[1] ?? 'properties' };
}
