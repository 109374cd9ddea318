/** Follows a Spring Cloud Alibaba app's start, up to its final list of property sources. */
import { isAtLeast } from '../../../formats/version-numbers.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { Project } from '../project/project.ts';
import type { Release } from '../releases.ts';
import { loadConfigData, type Loaded } from './config-data.ts';
import { Environment } from './environment.ts';
import { loadLegacyFiles } from './legacy-files.ts';
import { ProjectFiles } from './project-files.ts';
import { extraConfigs, loadBootstrapConfigs, placeBootstrapConfigs } from './nacos-bootstrap.ts';
import type { NacosConfigs } from './nacos-configs.ts';
import { nacosImporter } from './nacos-imports.ts';
import { settingsPrefix } from './nacos-settings.ts';
import { uniqueByName, type Source } from './source.ts';

export interface App {
  readonly project: Project;
  readonly release: Release;
  /** Of Spring Cloud Alibaba, Spring Boot and the Nacos client. */
  readonly version: string;
  readonly boot: string;
  readonly client: string;
  readonly mode: 'bootstrap' | 'import';
  /** The command line, system properties and environment. */
  readonly launch: Source[];
}

export interface Started {
  readonly sources: Source[];
  readonly profiles: readonly string[];
}

export async function start(app: App, configs: NacosConfigs, notes: Notes): Promise<Started> {
  const { release, boot, launch, mode } = app;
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
      importNacos: nacosImporter(configs, release, notes),
      notes,
    });
  }

  const early =
    mode === 'bootstrap' ? (await loadFiles(environmentOf(launch), 'spring.cloud.bootstrap', 'bootstrap')).sources : [];
  const settings = environmentOf(launch, early);
  const { sources: late, profiles } = await loadFiles(settings, 'spring.config', 'application');
  const local = uniqueByName([...launch, ...late, ...early]);
  const main = environmentOf(local);

  if ((mode === 'bootstrap' ? settings : main).bindFlag(`${settingsPrefix}.enabled`) === false) {
    notes.add('info', 'nacos-disabled');
  } else if (mode === 'import') {
    const checks = release.imports && main.bindFlag(`${settingsPrefix}.import-check.enabled`) !== false;
    if (checks && !configs.connection && app.project.build.configStarter) {
      throw new StartFailure(say('explain.no-nacos-import'));
    }
  } else if (release.bootstrap === 'loads-nothing') {
    // An app that has moved all its configs to imports misses nothing.
    const hasMoved = configs.connection !== undefined && extraConfigs(settings).length === 0;
    if (!hasMoved) notes.add('error', 'loads-nothing', { version: release.version });
  } else {
    const nacos = await loadBootstrapConfigs({ settings, main, profiles: profiles.active, configs, release, notes });
    return { sources: placeBootstrapConfigs(nacos, local, boot), profiles: profiles.active };
  }
  return { sources: local, profiles: profiles.active };
}
