/** Every app and profile of a repository: what each asks for, and what is wrong with it. */
import { basename, relative, sep } from 'node:path';
import { parseServerAddresses, type ServerAddress } from '../../client/server-address.ts';
import { keyOf, namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import type { Note } from '../../model/messages/explain-notes.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { AppRequest } from './app.ts';
import { explainedSources, followStart, type ExplainedSource, type Run, type Surroundings } from './run.ts';
import { unresolvedPlaceholders, type UnresolvedPlaceholder } from './findings.ts';
import { appsIn, moduleMeant, profilesWithFiles } from './project/modules.ts';
import { Workspace } from './project/workspace.ts';
import { releaseOf } from './releases.ts';
import { launchSources } from './spring/launch.ts';
import type { AskedConfig } from './spring/nacos-configs.ts';
import type { Connection } from './spring/nacos-settings.ts';

/** With `profiles` or `buildProfiles`, each app is started with just those. */
export type RepositoryRequest = Omit<AppRequest, 'project'> & { readonly project: string };

export interface ExpectedServer {
  /** As the app has it, such as `nacos:8848`. */
  readonly written: string;
  /** Empty if that holds a placeholder, or if the app asks an address server (`endpoint`) instead. */
  readonly addresses: readonly ServerAddress[];
  readonly endpoint?: string;
  readonly namespace: string;
  /** Set if the app logs in. */
  readonly username?: string;
}

export interface ExpectedConfig extends ConfigKey {
  /** False for an `optional:` import, and for the names that bootstrap mode merely tries. */
  readonly required: boolean;
  /** `broken`: it exists, but gives the app no keys. */
  readonly state: 'found' | 'missing' | 'broken' | 'unknown';
  /** Why it is broken or unknown, or where a missing one seems to be. */
  readonly reason?: Message;
  readonly near?: ConfigKey;
}

/** One app, started one way. */
export interface AppReport {
  /** Relative to the root, with slashes. The root's own name if it is the app. */
  readonly module: string;
  readonly folder: string;
  readonly name?: string;
  /** The active Spring profiles. */
  readonly profiles: readonly string[];
  /** What was chosen for this start. Both are empty for the app as it starts with no arguments. */
  readonly chosen: { readonly profiles: readonly string[]; readonly buildProfiles: readonly string[] };
  /** `unknown`: something that decides what the app asks for or gets could not be read. */
  readonly verdict: 'ok' | 'problem' | 'unknown';
  /** Absent if the app does not use Nacos for configs, or if that is unknown. */
  readonly server?: ExpectedServer;
  /** In the order of asking. If the start fails, only those up to the failure. */
  readonly configs: readonly ExpectedConfig[];
  readonly unresolved: readonly UnresolvedPlaceholder[];
  readonly sources: readonly ExplainedSource[];
  readonly notes: readonly Note[];
}

export interface RepositoryReport {
  readonly root: string;
  /** By module. A module's first entry is its start with no arguments. */
  readonly apps: AppReport[];
}

export interface Start {
  readonly report: AppReport;
  readonly request: AppRequest;
  /** Absent if the module could not be read. */
  readonly run?: Run;
}

/** It reads configs from `surroundings.server` alone, and itself calls no address that a project names. */
export async function explainRepository(
  request: RepositoryRequest,
  surroundings: Surroundings,
): Promise<RepositoryReport> {
  const root = await moduleMeant(request.project);
  const apps: AppReport[] = [];
  for await (const { report } of startsIn(request, surroundings)) apps.push(report);
  return { root, apps };
}

export async function* startsIn(
  request: RepositoryRequest,
  surroundings: Surroundings,
  workspace = new Workspace(surroundings.home),
): AsyncIterable<Start> {
  // A mistake in the request is refused here, and not reported as each app's.
  launchSources([], request.overrides ?? []);
  if (request.version !== undefined) releaseOf(request.version);
  const root = await moduleMeant(request.project);

  for (const folder of await appsIn(root, workspace)) {
    const module = relative(root, folder).replaceAll(sep, '/') || basename(root);
    const startWith = (chosen: Partial<AppRequest>): Promise<Start> =>
      startOne(module, { ...request, ...chosen, project: folder }, surroundings, workspace);
    const starts = [await startWith({})];
    const { run } = starts[0] ?? {};
    if (run && !request.profiles?.length && !request.buildProfiles?.length) {
      const { build } = run.app.project;
      // A Maven profile counts only if it changes what the app asks for: most concern packaging.
      for (const { id } of build.profiles.filter(({ active, setsProperties }) => !active && setsProperties)) {
        const start = await startWith({ buildProfiles: [id] });
        if (starts.every(({ report }) => signatureOf(report) !== signatureOf(start.report))) starts.push(start);
      }
      const withDocuments = run.sources.flatMap(({ kind, inactive = '' }) =>
        kind === 'file' && /^[\w.-]+$/.test(inactive) ? inactive : [],
      );
      const withFiles = profilesWithFiles([folder, ...build.resources.map(({ path }) => path)]);
      for (const profile of new Set([...withFiles, ...withDocuments])) {
        const isCovered = profile === 'default' || starts.some(({ report }) => report.profiles.includes(profile));
        if (!isCovered) starts.push(await startWith({ profiles: [profile] }));
      }
    }
    yield* starts;
  }
}

const signatureOf = ({ profiles, server, configs, verdict }: AppReport): string =>
  JSON.stringify([profiles, server, configs, verdict]);

async function startOne(
  module: string,
  request: RepositoryRequest,
  surroundings: Surroundings,
  workspace: Workspace,
): Promise<Start> {
  const { project: folder, profiles = [], buildProfiles = [] } = request;
  const identity = { module, folder, chosen: { profiles, buildProfiles } };
  try {
    // A check gives the same answer whichever apps are running, so a record only stands in for what is unknown.
    const run = await followStart(request, surroundings, workspace, ({ notes }) => notes.has('configs-unknown'));
    return { request, run, report: { ...identity, ...findingsOf(run) } };
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
    const notes: Note[] = [{ level: 'error', code: 'unexplained', facts: { reason: error.reason } }];
    return {
      request,
      report: { ...identity, profiles, verdict: 'unknown', configs: [], unresolved: [], sources: [], notes },
    };
  }
}

function findingsOf(run: Run): Omit<AppReport, 'module' | 'folder' | 'chosen'> {
  const configs = run.configs.asked.map(expectedConfig);
  const notes = run.notes.list();
  const has = (code: Note['code']): boolean => run.notes.has(code);
  const isUnknown = has('configs-unknown') || configs.some(({ state }) => state === 'unknown');
  const unresolved = has('configs-unknown') ? [] : unresolvedPlaceholders(run);
  const isFaulty = ({ state, required, near }: ExpectedConfig): boolean =>
    state === 'broken' || (state === 'missing' && (required || near !== undefined));
  // What could not be read may well define a placeholder, or send the app to other configs.
  const hasProblem =
    notes.some(({ level }) => level === 'error') ||
    (!has('configs-unknown') && configs.some(isFaulty)) ||
    (!isUnknown && (has('all-missing') || unresolved.length > 0));
  return {
    name: run.environment.bind('spring.application.name'),
    profiles: run.profiles,
    verdict: hasProblem ? 'problem' : isUnknown ? 'unknown' : 'ok',
    server: run.configs.connection && expectedServer(run.configs.connection),
    configs,
    unresolved,
    sources: explainedSources(run.sources),
    notes,
  };
}

function expectedConfig({ facts, path, reason, near }: AskedConfig): ExpectedConfig {
  const { status, origin, required } = facts;
  const common = { ...keyOf(facts), required, reason: near?.hint ?? reason, near: near?.key };
  if (origin === 'snapshot' && !path) return { ...common, state: 'unknown', reason: say('explain.no-answer') };
  if (status === 'unknown' || status === 'denied') return { ...common, state: 'unknown' };
  return { ...common, state: status === 'loaded' ? 'found' : status === 'missing' ? 'missing' : 'broken' };
}

function expectedServer({ serverAddr, endpoint, contextPath, namespace, username }: Connection): ExpectedServer {
  let addresses: ServerAddress[] = [];
  try {
    if (!endpoint && !/\$\{|@/.test(serverAddr))
      addresses = parseServerAddresses(serverAddr, { contextPath: contextPath || undefined });
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
  }
  return {
    written: serverAddr,
    addresses,
    endpoint: endpoint || undefined,
    namespace: namespaceOf(namespace),
    username: username || undefined,
  };
}
