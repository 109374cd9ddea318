import type { Grant } from '../../../core/access/grant.ts';
import type { Session } from '../../../core/registry/session.ts';
import { splitList } from '../../../formats/split-list.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { say } from '../../../model/messages/message.ts';
import type { ServiceKey } from '../../../model/service.ts';
import { illegalParam, type Params } from '../../../net/params.ts';
import { shareFields } from '../../../wire/nacos-payload.ts';
import { groupedName } from '../../../wire/nacos-service-info.ts';
import type { Connection } from '../grpc/connection.ts';
import { alsoShared, defineHandler, type GrpcRequest, type Handler } from '../grpc/handler.ts';
import { grantedNamespace } from '../keys.ts';
import { callerOf, instanceParams, pageOf, serviceParams } from './requests.ts';
import { serviceInfo, sharedAmongClients } from './service-info.ts';
import { aboutInstances, tracedPush, unacknowledged } from '../../wire-log.ts';

const ackTimeoutMs = 5000;
const maxBatch = 10_000;
const pushType = 'NotifySubscriberRequest';

const sessions = new WeakMap<Connection, Session>();

const listField = sharedAmongClients((...list) => shareFields({ serviceInfo: serviceInfo(...list) }));

function sessionOf({ core, connection, client }: GrpcRequest): Session {
  const known = sessions.get(connection);
  if (known) return known;
  const session = core.registry.openSession(callerOf(client, connection.peer.address));
  sessions.set(connection, session);
  connection.onClose(() => session.close());
  return session;
}

const keyOf = (params: Params, grant: Grant): ServiceKey => serviceParams({ params, grant }, 'namespace');

function typeOf<Type extends string>(body: Params, ...types: Type[]): Type {
  const type = types.find((known) => known === body.raw('type'));
  if (!type) throw illegalParam('type', `it should be ${types.join(' or ')}`);
  return type;
}

function parseChange(body: Params, grant: Grant) {
  const type = typeOf(body, 'registerInstance', 'deregisterInstance');
  return { key: keyOf(body, grant), type, instance: instanceParams(body.object('instance')) };
}

const ephemeralInstance = defineHandler({
  request: 'InstanceRequest',
  response: 'InstanceResponse',
  kind: 'other',
  point: 'NamingRegister',
  shared: 'write',
  parse: parseChange,
  handle({ key, type, instance }, request) {
    request.exchange.note = say('services.note-request', { type, subject: aboutInstances(key, [instance]) });
    // Whatever its flag says, this instance ends with its connection.
    sessionOf(request).publish(key, type === 'registerInstance' ? [{ ...instance, ephemeral: true }] : []);
    return { type };
  },
});

const batch = defineHandler({
  request: 'BatchInstanceRequest',
  response: 'BatchInstanceResponse',
  kind: 'other',
  point: 'NamingRegister',
  shared: 'write',
  parse: (body, grant) => ({
    key: keyOf(body, grant),
    type: typeOf(body, 'batchRegisterInstance'),
    instances: body.objects('instances', maxBatch).map((item) => ({ ...instanceParams(item), ephemeral: true })),
  }),
  handle({ key, type, instances }, request) {
    request.exchange.note = aboutInstances(key, instances);
    sessionOf(request).publish(key, instances);
    return { type };
  },
});

/** Not shared: the server probes such an instance, at whatever address it names. */
const persistentInstance = defineHandler({
  request: 'PersistentInstanceRequest',
  response: 'InstanceResponse',
  kind: 'other',
  point: 'NamingRegister',
  ability: 'supportPersistentInstanceByGrpc',
  parse: parseChange,
  async handle({ key, type, instance }, { core, connection, exchange }) {
    exchange.note = say('services.note-request', { type, subject: aboutInstances(key, [instance]) });
    const { persistent } = core.registry;
    if (type === 'registerInstance') await persistent.register(key, instance, connection.peer);
    else await persistent.deregister(key, instance);
    return { type };
  },
});

const subscribe = defineHandler({
  request: 'SubscribeServiceRequest',
  response: 'SubscribeServiceResponse',
  kind: 'other',
  point: 'NamingSubscribe',
  shared: 'read',
  parse: (body, grant) => ({
    key: keyOf(body, grant),
    clusters: body.raw('clusters') ?? '',
    subscribing: body.flag('subscribe'),
  }),
  handle({ subscribing, ...listing }, request) {
    const { core, connection, client, exchange } = request;
    const { key } = listing;
    const clusters = splitList(listing.clusters);
    if (!subscribing) {
      exchange.note = say('services.note-unsubscribed', { service: groupedName(key) });
      sessionOf(request).unsubscribe(key);
      const view = core.registry.services.view(key, callerOf(client, connection.peer.address), clusters);
      return { message: 'success', [alsoShared]: listField(core, listing, view) };
    }
    const push = tracedPush(core, client, pushType, key, async (view) => {
      const fields = { [alsoShared]: listField(core, listing, view) };
      return (await connection.push(pushType, 'naming', fields, ackTimeoutMs)) ? undefined : unacknowledged;
    });
    const view = sessionOf(request).subscribe(key, clusters, push);
    exchange.note = aboutInstances(key, view.instances);
    return { message: 'success', [alsoShared]: listField(core, listing, view) };
  },
});

const query = defineHandler({
  request: 'ServiceQueryRequest',
  response: 'QueryServiceResponse',
  kind: 'other',
  point: 'NamingQuery',
  shared: 'read',
  parse: (body, grant) => ({
    key: keyOf(body, grant),
    clusters: body.raw('cluster') ?? '',
    healthyOnly: body.flag('healthyOnly'),
  }),
  handle(listing, { core, connection, client, exchange }) {
    const { key, clusters, healthyOnly } = listing;
    const caller = callerOf(client, connection.peer.address);
    const view = core.registry.services.view(key, caller, splitList(clusters), healthyOnly);
    exchange.note = aboutInstances(key, view.instances);
    return { [alsoShared]: listField(core, listing, view) };
  },
});

const list = defineHandler({
  request: 'ServiceListRequest',
  response: 'ServiceListResponse',
  kind: 'other',
  point: 'NamingQuery',
  shared: 'read',
  failureFields: { count: 0, serviceNames: [] },
  parse: (body, grant) => ({
    namespace: grantedNamespace(grant, body.optional('namespace')),
    group: body.optional('groupName') ?? defaultGroup,
  }),
  handle({ namespace, group }, { core, body, client, connection }) {
    const names = core.registry.services.names(namespace, group, callerOf(client, connection.peer.address));
    return { count: names.length, serviceNames: pageOf(body, names, names.length) };
  },
});

export const namingHandlers: readonly Handler[] = [
  ephemeralInstance,
  batch,
  persistentInstance,
  subscribe,
  query,
  list,
];
