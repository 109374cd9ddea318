/** Compares what an app was predicted to ask for with what its client did ask for, and trusts the client. */
import { basename } from 'node:path';
import { defaultServerAddr } from '../../../client/layouts/index.ts';
import { mergeDocuments } from '../../../formats/parse.ts';
import { keyId, keyOf, tenantOf, type ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import type { NoteCode } from '../../../model/messages/explain-notes.ts';
import { say } from '../../../model/messages/message.ts';
import type { AppRequest } from '../app.ts';
import type { Notes } from '../notes.ts';
import { profilesWithFiles } from '../project/modules.ts';
import type { Run, Surroundings } from '../run.ts';
import { Environment } from '../spring/environment.ts';
import { placeBootstrapConfigs } from '../spring/nacos-bootstrap.ts';
import type { ConfigServer } from '../spring/nacos-configs.ts';
import { matchesProfiles } from '../spring/profiles.ts';
import { documentSources, type Source } from '../spring/source.ts';
import type { ClientRecord, RecordedConfig } from './client-record.ts';
import { bootstrapName, isNamedFor, profileIn } from './own-configs.ts';

type Predict = (request: AppRequest, server: ConfigServer) => Promise<Run>;

export async function recordNamed(client: string, { findClient }: Surroundings): Promise<ClientRecord> {
  const record = await findClient?.({ client });
  if (!record) throw new ConfdeskError('not-found', say('explain.no-such-client', { client }), { field: 'client' });
  return record;
}

/** The prediction, corrected by the record of the app's client if one is connected. */
export async function withClientRecord(
  predicted: Run,
  request: AppRequest,
  surroundings: Surroundings,
  predict: Predict,
): Promise<Run> {
  const { folder, build } = predicted.app.project;
  const name = predicted.environment.bind('spring.application.name');
  const names = name !== undefined ? [name] : folder !== undefined ? [basename(folder)] : [];
  const known = [...predicted.profiles, ...profilesWithFiles(build.resources.map(({ path }) => path))];
  const asked = predicted.configs.asked.map(({ facts }) => keyOf(facts));
  const record = request.client
    ? await recordNamed(request.client, surroundings)
    : await surroundings.findClient?.({ names, profiles: known, predicted: asked });
  if (!record) return predicted;
  const client = record.nickname;
  if (predicted.notes.has('start-fails')) {
    predicted.notes.add('warning', 'client-runs', { client });
    return predicted;
  }

  const ownNames = [...names, ...[bootstrapName(record.configs) ?? []].flat()];
  const recordedIds = new Set(record.configs.map(keyId));
  const unpredicted = record.configs.filter((config) => !asked.some((key) => key.dataId === config.dataId));
  const seen = [...new Set(record.configs.flatMap(({ dataId }) => profileIn(dataId, ownNames, known) ?? []))];
  const unpredictedProfiles = unpredicted.flatMap(({ dataId }) => profileIn(dataId, ownNames, known) ?? []);
  const hasOtherProfile = !record.shared && unpredictedProfiles.some((each) => !predicted.profiles.includes(each));
  // Someone who gives another profile or other Nacos settings asks about another start than the one that is running.
  const asksWhatIf =
    (hasOtherProfile && !!request.profiles?.length) ||
    (asked.some((key) => !recordedIds.has(keyId(key))) &&
      !!request.overrides?.some((each) => /nacos|spring.(config|profiles)/i.test(each)));
  if (asksWhatIf && !request.client) {
    predicted.notes.add('info', 'client-other-start', { client });
    return predicted;
  }

  const server = servingRecord(record, surroundings.server);
  const isSwitched = hasOtherProfile && !request.profiles?.length;
  const switched = isSwitched ? await predict({ ...request, profiles: seen }, server) : undefined;
  const run = switched && !switched.notes.has('start-fails') ? switched : await predict(request, server);
  if (run.notes.has('start-fails')) return predicted;
  if (run === switched) run.notes.add('warning', 'client-profiles', { client, profiles: seen.join(', ') });
  const reconciled = await reconcile(run, record, (dataId) => isNamedFor(dataId, ownNames, known));
  const sources = run === switched ? reconciled.flatMap((source) => withProfileFromRecord(source, client)) : reconciled;
  noteHeldTexts(record, run.notes);
  return {
    ...run,
    sources,
    environment: new Environment(sources, run.app.boot),
    client: { id: record.id, nickname: client },
  };
}

/** A profile that the record shows is followed as if it were an argument, but where the app has it from is unknown. */
function withProfileFromRecord(source: Source, client: string): Source[] {
  if (source.kind !== 'command-line') return [source];
  const entries = [...source.properties];
  const isProfile = ([key]: [string, unknown]): boolean => key === 'spring.profiles.active';
  return [
    { name: `the record of ${client}`, kind: 'record', properties: new Map(entries.filter(isProfile)) },
    { ...source, properties: new Map(entries.filter((entry) => !isProfile(entry))) },
  ];
}

/** Answers with the texts that the client holds. */
function servingRecord({ configs }: ClientRecord, server: ConfigServer): ConfigServer {
  return {
    nameFor: (connection) => server.nameFor(connection),
    async read(connection, key) {
      const recorded = configs.find((config) => keyId(config) === keyId(key));
      if (!recorded) return server.read(connection, key);
      return recorded.text === undefined ? undefined : { content: recorded.text };
    },
  };
}

export function noteHeldTexts({ nickname: client, configs }: ClientRecord, notes: Notes): void {
  for (const { holds, dataId } of configs)
    if (holds !== 'current') notes.add('warning', `client-holds-${holds}`, { client, dataId });
}

const settledByRecord: readonly NoteCode[] = ['configs-unknown', 'starter-assumed'];

const listOf = (keys: readonly ConfigKey[]): string =>
  keys.map(({ namespace, group, dataId }) => `${namespace}/${group}/${dataId}`).join(', ');

async function reconcile(run: Run, record: ClientRecord, isOwn: (dataId: string) => boolean): Promise<Source[]> {
  const { app, configs, notes } = run;
  const client = record.nickname;
  const byId = new Map(record.configs.map((config) => [keyId(config), config]));
  const predicted = configs.asked.map(({ facts }) => facts);
  const others = record.configs.filter((config) => !predicted.some((key) => keyId(key) === keyId(config)));
  const namesakeOf = ({ dataId }: ConfigKey): RecordedConfig | undefined =>
    others.find((other) => other.dataId === dataId);
  // A client does not ask for a config that a failover file replaces.
  const unasked = predicted.filter(
    (facts) => !byId.has(keyId(facts)) && facts.origin !== 'failover' && (record.complete || namesakeOf(facts)),
  );
  const lastPredicted = record.configs.findLastIndex((config) => !others.includes(config));
  // What it asks for after its start, as for routes or flow rules, is read by code and is no property source.
  const added = others.filter((config) => {
    const replaces = unasked.some(({ dataId }) => dataId === config.dataId);
    return (
      replaces ||
      (!record.shared && (lastPredicted < 0 || record.configs.indexOf(config) < lastPredicted || isOwn(config.dataId)))
    );
  });

  const isBootstrap =
    predicted.length > 0
      ? predicted[0]?.loadedBy === 'bootstrap'
      : bootstrapName(record.configs) !== undefined || app.mode === 'bootstrap';
  // Bootstrap mode asks for its winner last, and imports are loaded from the winner down.
  const ranked = isBootstrap ? record.configs.toReversed() : record.configs;
  const isFor =
    (key: ConfigKey) =>
    (source: Source): boolean =>
      source.nacos !== undefined && keyId(source.nacos) === keyId(key);
  for (const key of unasked) {
    configs.forget(key);
    notes.forget(({ code, facts }) => facts.dataId === key.dataId || code === 'unreachable');
  }
  let sources = [...run.sources];
  const unplaced: Source[] = [];
  for (const config of ranked.filter((each) => added.includes(each))) {
    const loaded = await loadRecorded(run, config, record, isBootstrap);
    const replaced = sources.findIndex(
      ({ nacos }) => nacos?.dataId === config.dataId && unasked.some((key) => keyId(key) === keyId(nacos)),
    );
    const above = ranked.slice(0, ranked.indexOf(config)).findLast((each) => sources.some(isFor(each)));
    const place =
      replaced >= 0
        ? replaced
        : above
          ? sources.findLastIndex(isFor(above)) + 1
          : sources.findIndex(({ nacos }) => nacos);
    if (place >= 0) sources.splice(place, 0, ...loaded);
    else unplaced.push(...loaded);
    if (replaced < 0) notes.add('info', 'client-rank', { client });
  }
  sources = sources.filter((source) => !unasked.some((key) => isFor(key)(source)));
  if (isBootstrap) sources = placeBootstrapConfigs(unplaced, sources, app.boot);
  else sources = sources.flatMap((source) => (source.kind === 'jvm' ? [source, ...unplaced] : source));

  if (record.complete || added.length > 0) notes.forget(({ code }) => settledByRecord.includes(code));
  if (added.length > 0) notes.forget(({ code }) => code === 'no-starter' || code === 'no-name');
  if (unasked.length > 0) notes.add('warning', 'client-skipped', { client, configs: listOf(unasked) });
  if (added.length > 0) notes.add('warning', 'client-asked', { client, configs: listOf(added) });
  if (unasked.length + added.length === 0)
    notes.add('info', record.complete ? 'client-agrees' : 'client-partly-seen', { client });
  const later = record.shared ? [] : others.filter((config) => !added.includes(config));
  if (later.length > 0) notes.add('info', 'client-also-asked', { client, configs: listOf(later) });
  // Listeners are added together, once the app is ready. Until then, that none was seen says nothing.
  if (record.shared || !record.configs.some(({ listens }) => listens)) return sources;
  return sources.map((source) => {
    const listens = source.nacos && byId.get(keyId(source.nacos))?.listens;
    if (!source.nacos || listens === undefined || listens === source.nacos.refreshes) return source;
    notes.add('warning', listens ? 'client-listens' : 'client-deaf', { client, dataId: source.nacos.dataId });
    return { ...source, nacos: { ...source.nacos, refreshes: listens } };
  });
}

async function loadRecorded(
  { configs, profiles, environment }: Run,
  config: RecordedConfig,
  record: ClientRecord,
  isBootstrap: boolean,
): Promise<Source[]> {
  const { namespace, group, dataId, listens } = config;
  const base = configs.connection ?? {
    serverAddr: defaultServerAddr,
    endpoint: '',
    contextPath: '',
    username: '',
    password: '',
  };
  const withExtension = [
    dataId,
    ...record.configs.map((each) => each.dataId).filter((each) => each.startsWith(`${dataId}.`)),
  ];
  const { facts, path, documents } = await configs.loadFrom(
    { ...base, namespace: tenantOf(namespace) },
    {
      group,
      dataId,
      extension: withExtension.map((each) => /\.(\w+)$/.exec(each)?.[1]).find(Boolean) ?? 'properties',
      loadedBy: isBootstrap ? 'bootstrap' : 'import',
      required: false,
      refreshes: listens,
    },
  );
  const source = { kind: 'nacos', path, nacos: facts } as const;
  if (isBootstrap)
    return [{ ...source, name: `bootstrapProperties-${dataId},${group}`, properties: mergeDocuments(documents) }];
  return documentSources({ ...source, name: `${group}@${dataId}` }, documents.length > 0 ? documents : [new Map()]).map(
    (each) => {
      const conditions = environment.bindList('spring.config.activate.on-profile', each);
      const applies = conditions.length === 0 || conditions.some((condition) => matchesProfiles(condition, profiles));
      return applies ? each : { ...each, inactive: conditions.join(', ') };
    },
  );
}
