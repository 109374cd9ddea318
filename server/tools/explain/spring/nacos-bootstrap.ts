/** Which configs bootstrap mode loads, and where they rank. */
import { mergeDocuments } from '../../../formats/parse.ts';
import { splitList } from '../../../formats/split-list.ts';
import { defaultGroup, nameId } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { Release } from '../releases.ts';
import { Environment } from './environment.ts';
import type { NacosConfigs, Wanted } from './nacos-configs.ts';
import type { NacosSettings } from './nacos-settings.ts';
import { withGroups } from './profiles.ts';
import { uniqueByName, type Source } from './source.ts';

export interface BootstrapContext {
  /** The Nacos settings come from here: everything but the application files. */
  readonly settings: NacosSettings;
  readonly main: Environment;
  readonly profiles: readonly string[];
  readonly configs: NacosConfigs;
  readonly release: Release;
  /** The app's name may come from something that could not be read. */
  readonly nameIsUnknown: boolean;
  readonly notes: Notes;
}

export async function loadBootstrapConfigs(context: BootstrapContext): Promise<Source[]> {
  const { settings, configs, notes } = context;
  const wanted = [...extraConfigs(settings), ...applicationConfigs(context)];

  const sources: Source[] = [];
  for (const config of wanted) {
    const { dataId, group } = config;
    if (dataId.trim() === '') throw new StartFailure(say('explain.no-data-id'));
    if (group.trim() === '') continue;
    const { facts, path, documents } = await configs.load(settings.connection(), config);
    if (documents.some((each) => each.has('spring.config.activate.on-profile') || each.has('spring.profiles'))) {
      notes.add('warning', 'profile-ignored', { dataId });
    }
    sources.unshift({
      name: `bootstrapProperties-${dataId},${group}`,
      kind: 'nacos',
      path,
      properties: mergeDocuments(documents),
      nacos: facts,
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

/** What the app's own dataIds start with. Undefined if nothing that was read names the app. */
export function dataIdPrefix({ settings, main }: Pick<BootstrapContext, 'settings' | 'main'>): string | undefined {
  return ['prefix', 'name'].map((name) => settings.text(name)).find(Boolean) ?? main.bind('spring.application.name');
}

function applicationConfigs(context: BootstrapContext): Wanted[] {
  const { settings, main, profiles, release, nameIsUnknown } = context;
  if (nameIsUnknown) return [];
  const prefix = dataIdPrefix(context);
  const extension = settings.text('file-extension') ?? 'properties';
  const group = settings.text('group') ?? defaultGroup;
  const ordered = release.membersFirst ? withGroups(profiles, main, true) : profiles;
  return [
    ...(prefix && release.bareDataId ? [prefix] : []),
    // Java joins a missing name into the dataId as "null".
    ...['', ...ordered.map((profile) => `-${profile}`)].map((suffix) => `${prefix ?? 'null'}${suffix}.${extension}`),
  ].map((dataId) => ({ dataId, group, extension, loadedBy: 'bootstrap', required: false, refreshes: true }));
}

/** Throws StartFailure where Spring cannot bind the settings. It binds the lists in either mode. */
export function checkBinding(settings: NacosSettings): void {
  settings.checkScalars();
  for (const name of ['shared-configs', 'extension-configs', 'ext-config']) listedConfigs(settings, name);
}

export function extraConfigs(settings: NacosSettings): Wanted[] {
  return [...sharedConfigs(settings), ...extensionConfigs(settings)];
}

/** Spring binds these in the order of their names: `shared-configs` replaces the first, and `shared-dataids` goes in front. */
function sharedConfigs(settings: NacosSettings): Wanted[] {
  const older = (name: string, refreshes: boolean): Wanted[] =>
    splitList(settings.text(name) ?? '').map((dataId) => listed(dataId, undefined, refreshes));
  const current = listedConfigs(settings, 'shared-configs');
  const rest = current.length > 0 ? current : older('refreshable-dataids', true);
  const inFront = older('shared-dataids', false);
  if (inFront.length === 0) return rest;
  const merged = new Map<string, Wanted>();
  for (const config of [...inFront, ...rest]) {
    const id = nameId(config);
    merged.set(id, { ...config, refreshes: config.refreshes || merged.get(id)?.refreshes === true });
  }
  return [...merged.values()];
}

function extensionConfigs(settings: NacosSettings): Wanted[] {
  const current = listedConfigs(settings, 'extension-configs');
  return current.length > 0 ? current : listedConfigs(settings, 'ext-config');
}

/** An item is a bare dataId, or has `data-id`, `group` and `refresh`. Beside a bare dataId, those are ignored. */
function listedConfigs(settings: NacosSettings, name: string): Wanted[] {
  const { environment } = settings;
  const list = settings.keyOf(name);
  const from = environment.listSupplier(list);
  if (from && environment.bind(list, from) !== undefined)
    return environment.bindList(list).map((dataId) => listed(dataId));
  const configs: Wanted[] = [];
  while (from) {
    const item = `${list}[${configs.length}]`;
    const [bare, dataId, group, refresh] = ['', '.data-id', '.group', '.refresh'].map((field) =>
      environment.bind(item + field, from),
    );
    if ((bare ?? dataId ?? group ?? refresh) === undefined) break;
    if (bare === undefined) settings.checkValue(`${item}.refresh`);
    configs.push(
      bare === undefined ? listed(dataId ?? '', group, environment.bindFlag(`${item}.refresh`, from)) : listed(bare),
    );
  }
  environment.checkNoGap(list, configs.length);
  return configs;
}

function listed(dataId: string, group = defaultGroup, refreshes = false): Wanted {
  const extension = /.\.([^.]+)$/.exec(dataId)?.[1] ?? 'properties';
  return { dataId, group, extension, loadedBy: 'bootstrap', required: true, refreshes };
}
