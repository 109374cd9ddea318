import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { ConfigName, ValueSource } from '../../client/config/model.ts';
import { nameId } from '../../model/config-key.ts';
import { reasonFor } from '../../model/errors.ts';
import type { SimulatedApp } from './simulated-app.ts';
import type { ClientDetail, ClientRow, FileView, NamingView, ValueView } from './views.ts';

const shownKeys = 50;
const shownHosts = 20;
const shownFiles = 200;
const shownValueLength = 100_000;
const shownCallLength = 2000;
const sourcesByConcern: readonly ValueSource[] = ['failover', 'none', 'snapshot', 'server'];

export function rowOf(app: SimulatedApp): ClientRow {
  const { identity, plan, state, step, callCount } = app;
  const sources = new Set(plan.keys.map((name) => sourceOf(app, name)));
  return {
    id: identity.id,
    appName: plan.appName,
    ip: identity.ip,
    protocol: plan.protocol,
    server: plan.endpoint || (plan.serverAddr ?? ''),
    state,
    step,
    source: sourcesByConcern.find((source) => sources.has(source)),
    callCount,
  };
}

export function detailOf(app: SimulatedApp): ClientDetail {
  const { password, keys, ...plan } = app.plan;
  const { home } = app.identity;
  return {
    ...rowOf(app),
    plan,
    unplugged: app.unplugged,
    steps: app.steps,
    keyCount: keys.length,
    values: keys.slice(0, shownKeys).flatMap((name) => valueOf(app, name) ?? []),
    calls: app.calls.map((call) => ({ ...call, content: call.content?.slice(0, shownCallLength) ?? null })),
    naming: namingOf(app),
    home,
    files: home !== undefined && existsSync(home) ? filesIn(home) : [],
  };
}

/** A value that came from a file counts as the server's once the server has confirmed it. */
function sourceOf(app: SimulatedApp, name: ConfigName): ValueSource | undefined {
  const value = app.values.get(nameId(name));
  const entry = app.client.entryOf(name);
  const confirmed = entry?.source === 'server' || entry?.source === 'failover';
  return confirmed && (entry.config?.content ?? null) === value?.content ? entry.source : value?.source;
}

function valueOf(app: SimulatedApp, name: ConfigName): ValueView | undefined {
  const value = app.values.get(nameId(name));
  if (!value) return undefined;
  const entry = app.client.entryOf(name);
  const file = app.client.files?.readFailover(name);
  return {
    ...name,
    content: value.content?.slice(0, shownValueLength) ?? null,
    truncated: (value.content?.length ?? 0) > shownValueLength,
    md5: app.host.contents.md5Of(value.content),
    source: sourceOf(app, name) ?? value.source,
    since: value.since,
    error: value.error,
    sdkMd5: entry?.md5,
    failover: entry && entry.failoverAt !== file?.modifiedAt ? 'unnoticed' : file ? 'in-use' : 'none',
    failoverContent: file?.content,
  };
}

function namingOf({ naming, plan, state, identity: { registration } }: SimulatedApp): NamingView | undefined {
  if (!naming) return undefined;
  return {
    registration: registration && {
      ...registration,
      registered: state !== 'killed' && naming.isRegistered(registration),
    },
    services: plan.subscribe.map((service) => {
      const { hosts, source } = naming.instances(service);
      return { ...service, source, count: hosts.length, hosts: hosts.slice(0, shownHosts) };
    }),
    ignoredFiles: naming.files?.ignored ?? [],
    failoverSwitch: naming.files?.switchIsOn ?? false,
    error: naming.failure === undefined || state === 'killed' ? undefined : reasonFor(naming.failure),
  };
}

function filesIn(home: string): FileView[] {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .slice(0, shownFiles)
    .map((path) => {
      const { size, mtimeMs } = statSync(path);
      return { path: relative(home, path).replaceAll(sep, '/'), bytes: size, modifiedAt: mtimeMs };
    });
}
