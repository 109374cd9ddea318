/** What a repository's apps ask for, through Explain, when each is started as the request says. */
import { keyId, keyOf } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import type { Note } from '../../model/messages/explain-notes.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { Surroundings } from '../explain/explain.ts';
import type { Workspace } from '../explain/project/workspace.ts';
import { startsIn, type Start } from '../explain/repository.ts';
import { isStub } from './choose.ts';
import type { AppConfig, AppStanding, ProjectRequest } from './model.ts';

/** A server that an app names, for its configs or to register. */
export interface NamedServer {
  readonly written: string;
  readonly contextPath?: string;
  /** It is an address server, which names the real one. */
  readonly isEndpoint?: boolean;
}

export interface ReadApp extends Omit<AppStanding, 'verdict'> {
  /** Set if Explain cannot tell what it asks for, or sees its start fail. */
  readonly trouble?: 'unknown' | 'problem';
  readonly servers: readonly NamedServer[];
  /** Also those that `configs` leaves out. */
  readonly asked: readonly AppConfig[];
}

export interface ReadApps {
  readonly apps: ReadApp[];
  readonly otherProfiles: string[];
  readonly otherBuildProfiles: string[];
}

export async function readApps(
  request: ProjectRequest,
  surroundings: Surroundings,
  workspace: Workspace,
): Promise<ReadApps> {
  const { project, profiles, buildProfiles } = request;
  const apps = new Map<string, ReadApp>();
  const [otherProfiles, otherBuildProfiles] = [new Set<string>(), new Set<string>()];
  try {
    for await (const start of startsIn({ project, profiles, buildProfiles }, surroundings, workspace)) {
      const { folder, chosen, server } = start.report;
      if (!apps.has(folder)) apps.set(folder, await readApp(start, surroundings));
      else if (server) {
        for (const name of chosen.profiles) otherProfiles.add(name);
        for (const id of chosen.buildProfiles) otherBuildProfiles.add(id);
      }
    }
  } catch (error) {
    // A repository in another language can still ship configs.
    if (!(error instanceof ConfdeskError && error.reason.code === 'explain.not-a-project')) throw error;
  }
  return { apps: [...apps.values()], otherProfiles: [...otherProfiles], otherBuildProfiles: [...otherBuildProfiles] };
}

async function readApp(start: Start, { server }: Surroundings): Promise<ReadApp> {
  const { module, profiles, configs, notes } = start.report;
  const reads = new Map(start.run?.configs.asked.map((read) => [keyId(read.facts), read]));
  const asked: AppConfig[] = [];
  for (const { required, state, reason, ...key } of configs) {
    const read = state === 'found' ? reads.get(keyId(key)) : undefined;
    const served = read && (await server.read(read.connection, key));
    const remark = read?.path ? say('setup.from-failover', { path: read.path }) : reason;
    const isEmpty = served !== undefined && isStub(served.content);
    asked.push({ ...keyOf(key), required, state, reason: remark ?? (isEmpty ? say('setup.stub') : undefined) });
  }
  // Bootstrap mode tries several names, of which a project fills one. The others would read as faults.
  const isTried = (config: AppConfig): boolean =>
    !config.required && reads.get(keyId(config))?.facts.loadedBy === 'bootstrap';
  const hasOwn = asked.some((config) => isTried(config) && config.state !== 'missing');
  const isShown = (config: AppConfig): boolean =>
    !(hasOwn && isTried(config) && config.state === 'missing' && !config.reason);
  return { module, profiles, asked, configs: asked.filter(isShown), servers: serversOf(start), ...troubleIn(notes) };
}

function troubleIn(notes: readonly Note[]): Pick<ReadApp, 'trouble' | 'remark'> {
  const unknown = notes.find(({ code }) => code === 'configs-unknown' || code === 'unexplained');
  if (unknown) {
    const cause = unknown.facts.cause ?? unknown.facts.reason ?? '';
    return { trouble: 'unknown', remark: say('setup.app-unknown', { cause }) };
  }
  const error = notes.find(({ level }) => level === 'error');
  if (!error) return {};
  const { reason } = error.facts;
  const remark: Message = reason ? say('setup.app-fails', { reason }) : say('setup.app-has-error');
  return { trouble: 'problem', remark };
}

function serversOf({ report: { server }, run }: Start): NamedServer[] {
  const setting = (name: string): string | undefined => run?.environment.bind(`spring.cloud.nacos.${name}`);
  const registers = run?.environment.bind('spring.cloud.nacos.discovery.enabled') !== 'false';
  const registry = registers ? setting('discovery.server-addr') || setting('server-addr') : undefined;
  const servers: NamedServer[] = registry
    ? [{ written: registry, contextPath: setting('discovery.context-path') }]
    : [];
  if (server?.endpoint) servers.push({ written: server.endpoint, isEndpoint: true });
  else if (server) servers.push({ written: server.written, contextPath: server.addresses[0]?.contextPath });
  return servers;
}
