import { ConfdeskError } from '../../model/errors.ts';
import type { Note } from '../../model/messages/explain-notes.ts';
import { say } from '../../model/messages/message.ts';
import type { AppRequest } from './app.ts';
import { explainRecord } from './evidence/client-keys.ts';
import { recordNamed } from './evidence/reconcile.ts';
import { noteRespelledNumbers, noteUnseenValues, unresolvedPlaceholders } from './findings.ts';
import { noteKeyNearby } from './missing-configs.ts';
import type { Build } from './project/build.ts';
import type { Unread } from './project/unread.ts';
import { Workspace } from './project/workspace.ts';
import { explainProperty, keysFor, keysOf, type ExplainedProperty } from './properties.ts';
import { explainedSources, followStart, type ExplainedSource, type Run, type Surroundings } from './run.ts';
import type { App } from './spring/start.ts';

export type { AppRequest } from './app.ts';
export type { ExplainedSource, Surroundings } from './run.ts';
export type { ConfigServer } from './spring/nacos-configs.ts';

/** With no project, the keys that `client` holds are listed. */
export type ExplainRequest = Partial<AppRequest> & {
  /** The running app, whose actuator is asked. */
  readonly appUrl?: string;
};

export interface Explanation {
  readonly app: Pick<App, 'version' | 'boot' | 'client'> & {
    /** `none` for an app with no starter that loads configs, and `client` where there is no project. */
    readonly mode: App['mode'] | 'boot-starter' | 'none' | 'client';
    readonly folder?: string;
    readonly name?: string;
    readonly profiles: readonly string[];
    readonly buildProfiles: Build['profiles'];
  };
  /** The connected client whose record was used. */
  readonly client?: Run['client'];
  /** The winner first. Configs that the app asks for in vain keep their place. */
  readonly sources: ExplainedSource[];
  readonly properties: ExplainedProperty[];
  readonly notes: Note[];
  /** What could not be read, and may define further keys. */
  readonly unread: readonly Unread[];
}

/** With `key`, only that property is explained, in whichever spelling the sources have it, or those under it. */
export async function explain(request: ExplainRequest, surroundings: Surroundings, key?: string): Promise<Explanation> {
  const { project, client, appUrl } = request;
  let explanation: Explanation;
  if (project !== undefined) explanation = await explainProject({ ...request, project }, surroundings, key);
  else if (client) explanation = explainRecord(await recordNamed(client, surroundings), key);
  else throw new ConfdeskError('invalid', say('explain.nothing-chosen'));
  return appUrl ? (await import('./evidence/actuator.ts')).checkedAgainst(appUrl, explanation, key) : explanation;
}

async function explainProject(request: AppRequest, surroundings: Surroundings, key?: string): Promise<Explanation> {
  const run = await followStart(request, surroundings, new Workspace(surroundings.home));
  const { app, environment, sources, profiles, notes } = run;
  const keys = key === undefined ? keysOf(environment.sources) : keysFor(environment, key);
  const properties = keys.flatMap((each) => explainProperty(environment, each) ?? []);
  noteUnseenValues(environment, properties, notes);
  noteRespelledNumbers(environment, keys, notes);
  if (key !== undefined && keys.length === 0) await noteKeyNearby(key, run.configs.asked, surroundings.server, notes);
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
    client: run.client,
    sources: explainedSources(sources, new Set(properties.map(({ winner }) => winner.source))),
    properties,
    notes: notes.list(),
    unread: project.unread,
  };
}
