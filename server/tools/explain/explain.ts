import { serverIdOf } from '../../client/layouts/index.ts';
import type { Note } from '../../model/messages/explain-notes.ts';
import { describeApp, type AppRequest } from './app.ts';
import { noteConnectionTraps, noteUnseenValues } from './findings.ts';
import { Notes, StartFailure } from './notes.ts';
import type { Build } from './project/build.ts';
import { explainProperty, keysOf, type ExplainedProperty } from './properties.ts';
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
}

export type ExplainedSource = Omit<Source, 'properties' | 'unseen'> & { readonly keys: number };

export interface Explanation {
  readonly app: Pick<App, 'version' | 'boot' | 'client' | 'mode'> & {
    readonly folder?: string;
    readonly name?: string;
    readonly profiles: readonly string[];
    readonly buildProfiles: Build['profiles'];
  };
  /** The winner first. Configs that the app asks for in vain keep their place. */
  readonly sources: ExplainedSource[];
  readonly properties: ExplainedProperty[];
  readonly notes: Note[];
}

/** With `key`, only that property is explained, in whichever spelling the sources have it. */
export async function explain(request: AppRequest, { server, home }: Surroundings, key?: string): Promise<Explanation> {
  const notes = new Notes();
  const app = await describeApp(request, home, notes);
  const configs = new NacosConfigs({ ...app, server: request.offline ? undefined : server, home, notes });
  const { sources, profiles } = await start(app, configs, notes).catch((error: unknown): Started => {
    if (!(error instanceof StartFailure)) throw error;
    notes.add('error', 'start-fails', { reason: error.reason });
    return { sources: [], profiles: [] };
  });

  const environment = new Environment(sources, app.boot);
  const keys = key === undefined ? keysOf(environment.sources) : [key];
  const properties = keys.flatMap((each) => explainProperty(environment, each) ?? []);
  noteUnseenValues(environment, properties, notes);
  const { connection } = configs;
  if (connection) {
    noteConnectionTraps(environment, connection, notes);
    const [address, asked] = [connection.endpoint || connection.serverAddr, server.nameFor(connection)];
    const isOther = serverIdOf(address) !== serverIdOf(asked);
    if (isOther && app.project.folder && !request.offline)
      notes.add('info', 'other-server', { address, server: asked });
  }

  const { version, boot, client, mode, project } = app;
  const winners = new Set(properties.map(({ winner }) => winner.source));
  return {
    app: {
      version,
      boot,
      client,
      mode,
      profiles,
      folder: project.folder,
      name: environment.bind('spring.application.name'),
      buildProfiles: project.build.profiles,
    },
    sources: sources
      .filter(
        ({ name, kind, properties: own }) => own.size > 0 || kind === 'nacos' || kind === 'file' || winners.has(name),
      )
      .map(({ properties: own, unseen, ...source }) => ({ ...source, keys: own.size })),
    properties,
    notes: notes.list(),
  };
}
