import { serverIdOf } from '../../client/layouts/index.ts';
import type { Note } from '../../model/messages/explain-notes.ts';
import { describeApp, type AppRequest } from './app.ts';
import { noteConnectionTraps, noteUnseenValues, unresolvedPlaceholders } from './findings.ts';
import { noteIdleSettings } from './idle-settings.ts';
import { noteMissingConfigs } from './missing-configs.ts';
import { Notes, StartFailure } from './notes.ts';
import type { Build } from './project/build.ts';
import type { Unread } from './project/unread.ts';
import { Workspace } from './project/workspace.ts';
import { explainProperty, keysFor, keysOf, type ExplainedProperty } from './properties.ts';
import { Environment } from './spring/environment.ts';
import { NacosConfigs, type ConfigServer } from './spring/nacos-configs.ts';
import type { Source } from './spring/source.ts';
import { start, type App, type Started } from './spring/start.ts';

export type { AppRequest } from './app.ts';
export type { ConfigServer } from './spring/nacos-configs.ts';

export interface Surroundings {
  readonly server: ConfigServer;
  /** The folder that holds `nacos/` and `.m2/`. */
  readonly home: string;
  /** The system that the app runs on. Default: this one. */
  readonly platform?: NodeJS.Platform;
}

export type ExplainedSource = Omit<Source, 'properties' | 'unseen' | 'late'> & { readonly keys: number };

export interface Explanation {
  readonly app: Pick<App, 'version' | 'boot' | 'client'> & {
    /** `none` for an app with no starter that loads configs. */
    readonly mode: App['mode'] | 'boot-starter' | 'none';
    readonly folder?: string;
    readonly name?: string;
    readonly profiles: readonly string[];
    readonly buildProfiles: Build['profiles'];
  };
  /** The winner first. Configs that the app asks for in vain keep their place. */
  readonly sources: ExplainedSource[];
  readonly properties: ExplainedProperty[];
  readonly notes: Note[];
  /** What could not be read, and may define further keys. */
  readonly unread: readonly Unread[];
}

/** An app's start, followed to its end or to its failure. */
export interface Run extends Started {
  readonly app: App;
  readonly environment: Environment;
  readonly configs: NacosConfigs;
  readonly notes: Notes;
}

/** With `key`, only that property is explained, in whichever spelling the sources have it, or those under it. */
export async function explain(request: AppRequest, surroundings: Surroundings, key?: string): Promise<Explanation> {
  const run = await followStart(request, surroundings, new Workspace(surroundings.home));
  const { app, environment, sources, profiles, notes } = run;
  const keys = key === undefined ? keysOf(environment.sources) : keysFor(environment, key);
  const properties = keys.flatMap((each) => explainProperty(environment, each) ?? []);
  noteUnseenValues(environment, properties, notes);
  for (const { key: file, placeholder } of unresolvedPlaceholders(run)) {
    if (app.project.injected.get(placeholder) === file)
      notes.add('warning', 'value-undefined', { key: placeholder, file });
  }

  const { version, boot, client, project } = app;
  return {
    app: {
      version,
      boot,
      client,
      mode: app.starter !== 'none' ? app.mode : project.build.bootStarter ? 'boot-starter' : 'none',
      profiles,
      folder: project.folder,
      name: environment.bind('spring.application.name'),
      buildProfiles: project.build.profiles,
    },
    sources: explainedSources(sources, new Set(properties.map(({ winner }) => winner.source))),
    properties,
    notes: notes.list(),
    unread: project.unread,
  };
}

export async function followStart(request: AppRequest, surroundings: Surroundings, workspace: Workspace): Promise<Run> {
  const { server, home, platform = process.platform } = surroundings;
  const notes = new Notes();
  const app = await describeApp(request, workspace, notes);
  const configs = new NacosConfigs({
    ...app,
    server: request.offline ? undefined : server,
    home,
    onWindows: platform === 'win32',
    notes,
  });
  const { sources, profiles } = await start(app, configs, notes).catch((error: unknown): Started => {
    if (!(error instanceof StartFailure)) throw error;
    notes.add('error', 'start-fails', { reason: error.reason });
    return { sources: [], profiles: request.profiles ?? [] };
  });

  const environment = new Environment(sources, app.boot);
  // Resolving shows which keys merely serve as variables.
  for (const key of keysOf(environment.sources, ({ value }) => value.includes('${'))) environment.get(key);
  const { connection, asked } = configs;
  noteIdleSettings(
    app,
    environment,
    asked.map(({ facts }) => facts),
    notes,
  );
  await noteMissingConfigs(asked, server, notes);
  if (connection) {
    noteConnectionTraps(app, environment, connection, notes);
    const [address, answering] = [connection.endpoint || connection.serverAddr, server.nameFor(connection)];
    const isOther = serverIdOf(address) !== serverIdOf(answering);
    if (isOther && app.project.folder && !request.offline)
      notes.add('info', 'other-server', { address, server: answering });
  }
  return { app, sources, profiles, environment, configs, notes };
}

/** An empty source is left out, unless it is a file or a config, or gives one of the values shown. */
export function explainedSources(sources: readonly Source[], winners?: ReadonlySet<string>): ExplainedSource[] {
  return sources
    .filter(
      ({ name, kind, properties }) => properties.size > 0 || kind === 'nacos' || kind === 'file' || winners?.has(name),
    )
    .map(({ properties, unseen, late, ...source }) => ({ ...source, keys: properties.size }));
}
