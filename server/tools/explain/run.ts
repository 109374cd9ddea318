/** Follows one start of one app, and notes what is wrong with it. */
import { serverIdsOf } from '../../client/layouts/index.ts';
import { describeApp, type AppRequest } from './app.ts';
import type { ClientQuery, ClientRecord } from './evidence/client-record.ts';
import { withClientRecord } from './evidence/reconcile.ts';
import { noteConnectionTraps } from './findings.ts';
import { noteIdleSettings } from './idle-settings.ts';
import { noteMissingConfigs } from './missing-configs.ts';
import { Notes, StartFailure } from './notes.ts';
import type { Workspace } from './project/workspace.ts';
import { keysOf } from './properties.ts';
import { Environment } from './spring/environment.ts';
import { NacosConfigs, type ConfigServer } from './spring/nacos-configs.ts';
import type { Source } from './spring/source.ts';
import { start, type App, type Started } from './spring/start.ts';

export interface Surroundings {
  readonly server: ConfigServer;
  /** The folder that holds `nacos/` and `.m2/`. */
  readonly home: string;
  /** The system that the app runs on. Default: this one. */
  readonly platform?: NodeJS.Platform;
  /** Absent where the server's record of its clients is out of reach. */
  readonly findClient?: (query: ClientQuery) => Promise<ClientRecord | undefined>;
}

/** An app's start, followed to its end or to its failure. */
export interface Run extends Started {
  readonly app: App;
  readonly environment: Environment;
  readonly configs: NacosConfigs;
  readonly notes: Notes;
  /** The client whose record was used. */
  readonly client?: Pick<ClientRecord, 'id' | 'nickname'>;
}

export type ExplainedSource = Omit<Source, 'properties' | 'unseen' | 'late'> & { readonly keys: number };

/** `needsRecord` says for which predictions a client's record is looked for. */
export async function followStart(
  request: AppRequest,
  surroundings: Surroundings,
  workspace: Workspace,
  needsRecord: (predicted: Run) => boolean = () => true,
): Promise<Run> {
  const { server, home, platform = process.platform } = surroundings;
  async function predict(asked: AppRequest, answering: ConfigServer): Promise<Run> {
    const notes = new Notes();
    const app = await describeApp(asked, workspace, notes);
    const configs = new NacosConfigs({
      ...app,
      server: asked.offline ? undefined : answering,
      home,
      onWindows: platform === 'win32',
      notes,
    });
    const { sources, profiles } = await start(app, configs, notes).catch((error: unknown): Started => {
      if (!(error instanceof StartFailure)) throw error;
      notes.add('error', 'start-fails', { reason: error.reason });
      return { sources: [], profiles: asked.profiles ?? [] };
    });
    return { app, sources, profiles, environment: new Environment(sources, app.boot), configs, notes };
  }

  const predicted = await predict(request, server);
  const usesRecord = !request.offline && request.client !== null && needsRecord(predicted);
  const run = usesRecord ? await withClientRecord(predicted, request, surroundings, predict) : predicted;
  const { app, environment, notes } = run;
  const { connection, asked } = run.configs;
  // Resolving shows which keys merely serve as variables.
  for (const key of keysOf(environment.sources, ({ value }) => value.includes('${'))) environment.get(key);
  noteIdleSettings(
    app,
    environment,
    asked.map(({ facts }) => facts),
    notes,
  );
  await noteMissingConfigs(asked, server, notes);
  if (connection && !run.client && !notes.has('start-fails')) {
    noteConnectionTraps(app, environment, connection, notes);
    const [address, answering] = [connection.endpoint || connection.serverAddr, server.nameFor(connection)];
    const isOther = !serverIdsOf(address).some((id) => serverIdsOf(answering).includes(id));
    if (isOther && app.project.folder && !request.offline)
      notes.add('info', 'other-server', { address, server: answering });
  }
  return run;
}

/** An empty source is left out, unless it is a file or a config, or gives one of the values shown. */
export function explainedSources(sources: readonly Source[], winners?: ReadonlySet<string>): ExplainedSource[] {
  return sources
    .filter(
      ({ name, kind, properties }) => properties.size > 0 || kind === 'nacos' || kind === 'file' || winners?.has(name),
    )
    .map(({ properties, unseen, late, ...source }) => ({ ...source, keys: properties.size }));
}
