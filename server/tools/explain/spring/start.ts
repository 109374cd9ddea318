/** Follows a Spring Cloud Alibaba app's start, up to its final list of property sources. */
import { isAtLeast } from '../../../formats/version-numbers.ts';
import { keyId } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { Project } from '../project/project.ts';
import { namesOf } from '../project/unread.ts';
import type { Release } from '../releases.ts';
import { withAnnotatedSources } from './annotated-sources.ts';
import { preloads, withPreloadedConfigs } from './boot-starter.ts';
import { loadConfigData, type Loaded } from './config-data.ts';
import { Environment } from './environment.ts';
import { loadLegacyFiles } from './legacy-files.ts';
import { ProjectFiles } from './project-files.ts';
import {
  checkBinding,
  dataIdPrefix,
  extraConfigs,
  loadBootstrapConfigs,
  placeBootstrapConfigs,
} from './nacos-bootstrap.ts';
import type { NacosConfigs } from './nacos-configs.ts';
import { nacosImporter } from './nacos-imports.ts';
import { NacosSettings } from './nacos-settings.ts';
import { isAboutNacos } from './names.ts';
import { uniqueByName, type Source } from './source.ts';

export interface App {
  readonly project: Project;
  /** Spring Cloud Alibaba's config starter. `unseen`: a part of the build that could not be read may bring it. */
  readonly starter: 'cloud' | 'plain' | 'none' | 'unseen';
  /** What that starter's settings begin with. */
  readonly prefix: string;
  readonly release: Release;
  /** Of Spring Cloud Alibaba, Spring Boot and the Nacos client. */
  readonly version: string;
  readonly boot: string;
  readonly client: string;
  /** The JVM's default charset, if it was given. */
  readonly charset?: string;
  readonly mode: 'bootstrap' | 'import';
  /** The command line, system properties and environment. */
  readonly launch: Source[];
}

export interface Started {
  readonly sources: Source[];
  readonly profiles: readonly string[];
}

export async function start(app: App, configs: NacosConfigs, notes: Notes): Promise<Started> {
  const { boot, launch, mode, project } = app;
  const environmentOf = (...lists: Source[][]): Environment => new Environment(lists.flat(), boot);
  const isLegacy = !isAtLeast(boot, '2.4') || environmentOf(launch).bindFlag('spring.config.use-legacy-processing');

  function loadFiles(existing: Environment, prefix: string, name: string): Promise<Loaded> {
    const names = existing.bindList(`${prefix}.name`);
    return (isLegacy ? loadLegacyFiles : loadConfigData)({
      existing,
      names: names.length > 0 ? names : [name],
      locations: existing.bindList(`${prefix}.location`),
      additionalLocations: existing.bindList(`${prefix}.additional-location`),
      files: new ProjectFiles(app.project, boot, notes),
      importNacos: nacosImporter(app, configs, notes),
      notes,
    });
  }

  const launched = environmentOf(launch).get('spring.profiles.active');
  if (typeof launched === 'object' && launched.reason === 'missing')
    throw new StartFailure(say('explain.profile-unresolved', { key: launched.key }));

  const early =
    mode === 'bootstrap' ? (await loadFiles(environmentOf(launch), 'spring.cloud.bootstrap', 'bootstrap')).sources : [];
  const settings = environmentOf(launch, early);
  const earlySettings = new NacosSettings(settings, app, 'bootstrap');
  const bindsEarly = mode === 'bootstrap' && app.starter === 'cloud' && app.release.settingsBean;
  if (bindsEarly && earlySettings.flag('enabled') !== false) {
    checkBinding(earlySettings);
    if (app.release.earlyClient) configs.settings ??= earlySettings.connection();
  }
  const { sources: late, profiles } = await loadFiles(settings, 'spring.config', 'application');
  const local = uniqueByName([...launch, ...late.map((source) => ({ ...source, late: true })), ...early]);
  const main = environmentOf(local);
  checkImportAddress(configs, main);

  const located = await locateConfigs(app, { settings, main, profiles: profiles.active }, configs, notes);
  let sources = placeBootstrapConfigs(located, local, boot);
  if (app.starter !== 'none') sources = withListeners(app, sources, configs, notes);
  if (project.build.bootStarter && preloads(main))
    sources = await withPreloadedConfigs(sources, main, profiles.accepted, configs);
  sources = await withAnnotatedSources(app, { sources, profiles: profiles.accepted }, configs, notes);
  return { sources, profiles: profiles.active };
}

/**
 * An import makes a URI of the server's address, and a placeholder is illegal there. One that nothing resolves may be
 * meant for a variable that was not given, but one that the finished files resolve was surely met too early.
 */
function checkImportAddress({ asked }: NacosConfigs, main: Environment): void {
  const address = asked.find(({ facts }) => facts.loadedBy === 'import')?.connection.serverAddr ?? '';
  if (address.includes('${') && !main.resolveLeniently(address).includes('${'))
    throw new StartFailure(say('explain.address-too-late', { address }));
}

/** Once all sources are there, Spring binds the settings' bean, and only then adds the listeners. */
function withListeners(app: App, sources: Source[], configs: NacosConfigs, notes: Notes): Source[] {
  const settings = new NacosSettings(new Environment(sources, app.boot), app, 'bootstrap');
  const isEnabled = settings.flag('enabled') !== false;
  const { settingsBean } = app.release;
  if (isEnabled && settingsBean && app.starter !== 'unseen') checkBinding(settings);
  const listens = isEnabled && (settingsBean ? settings.flag('refresh-enabled') : configs.refreshEnabled) !== false;

  const present = new Set(sources.flatMap(({ nacos }) => (nacos ? keyId(nacos) : [])));
  const displaced = configs.asked
    .filter(({ facts }) => !present.has(keyId(facts)))
    .map(({ facts: nacos }): Source => {
      notes.add('warning', 'name-collision', { dataId: nacos.dataId, group: nacos.group });
      return { name: `${nacos.group}@${nacos.dataId}`, kind: 'nacos', properties: new Map(), nacos };
    });
  return [...sources, ...displaced].map((source) =>
    source.nacos
      ? { ...source, nacos: { ...source.nacos, refreshes: listens && configs.isListenedTo(source.nacos) } }
      : source,
  );
}

/** The configs of bootstrap mode. Where there are none, a note says why, or that it is unknown. */
async function locateConfigs(
  app: App,
  { main, profiles, ...early }: { settings: Environment; main: Environment; profiles: readonly string[] },
  configs: NacosConfigs,
  notes: Notes,
): Promise<Source[]> {
  const { project, release, mode, starter } = app;
  const settings = new NacosSettings(mode === 'bootstrap' ? early.settings : main, app, mode);
  const hasUnread = project.unread.length > 0;
  const doubt = (): Source[] => {
    notes.add('warning', 'configs-unknown', {
      cause: hasUnread
        ? say('explain.parts-unread', { names: namesOf(project.unread) })
        : say('explain.build-says-nothing'),
    });
    return [];
  };
  if (starter === 'none') {
    if (!project.build.bootStarter) notes.add('info', 'no-starter');
    return [];
  }
  if (project.unread.some(({ kind }) => kind === 'code')) doubt();
  if (settings.flag('enabled') === false) {
    notes.add('info', 'nacos-disabled', { key: settings.keyOf('enabled') });
    return [];
  }
  if (starter === 'unseen') {
    // Settings for the starter show that the app is meant to have it.
    const isMeant = configs.connection !== undefined || main.sources.some(isAboutNacos);
    if (!isMeant && (hasUnread || mode === 'import')) return doubt();
    notes.add('warning', 'starter-assumed');
  }

  if (mode === 'import' || starter === 'plain') {
    const checks = starter !== 'plain' && release.importCheck && settings.flag('import-check.enabled') !== false;
    if (configs.connection || (!checks && !hasUnread)) return [];
    if (hasUnread || starter === 'unseen') return doubt();
    throw new StartFailure(say('explain.no-nacos-import'));
  }
  if (release.bootstrap === 'loads-nothing') {
    // An app that has moved all its configs to imports misses nothing.
    const hasMoved = configs.connection !== undefined && extraConfigs(settings).length === 0;
    if (hasMoved) return [];
    if (hasUnread && !configs.connection && !main.sources.some(isAboutNacos)) return doubt();
    notes.add('error', 'loads-nothing', { version: release.version });
    return [];
  }
  const isNameless = dataIdPrefix({ settings, main }) === undefined;
  if (isNameless && hasUnread) doubt();
  else if (isNameless) notes.add('warning', 'no-name');
  return loadBootstrapConfigs({
    settings,
    main,
    profiles,
    configs,
    release,
    nameIsUnknown: isNameless && hasUnread,
    notes,
  });
}
