/** Who publishes and who subscribes. Like the lists of config listeners, these are for this machine only. */
import type { Caller, Registration, Service, Subscription } from '../../../core/registry/model.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import type { Address } from '../../../model/service.ts';
import { groupedName } from '../../../wire/nacos-service-info.ts';
import type { ClientCall, Route } from '../../http-route.ts';
import { page } from '../http/envelopes.ts';
import { adminRoute, v1, v2, v3Admin } from './api-versions.ts';
import { pageOf, serviceParams } from './requests.ts';

/** One registration or subscription. To Nacos, its client is a gRPC connection, or else the address that it names. */
interface Member extends Address {
  readonly clientId: string;
  readonly isConnection: boolean;
  readonly ephemeral: boolean;
  readonly service: Service;
  readonly caller: Caller;
  readonly cluster: string;
  readonly updatedAt: number;
}

const connectionId = ({ client }: Caller): string => client?.id.replace(/^grpc:/, '') ?? '';
const ipOf = ({ ip, address }: Caller): string => ip ?? address;

function asPublisher({ service, lease, caller, instance, registeredAt }: Registration): Member {
  const { ip, port, cluster, ephemeral } = instance;
  const isConnection = lease === 'connection';
  const clientId = isConnection ? connectionId(caller) : `${ip}:${port}#${String(ephemeral)}`;
  return { clientId, isConnection, ephemeral, service, caller, ip, port, cluster, updatedAt: registeredAt };
}

function asSubscriber({ service, transport, caller, clusters, udpPort: port = 0, pushedAt = 0 }: Subscription): Member {
  const ip = ipOf(caller);
  const isConnection = transport === 'connection';
  const clientId = isConnection ? connectionId(caller) : `${ip}:${port}#true`;
  return {
    clientId,
    isConnection,
    ephemeral: true,
    service,
    caller,
    ip,
    port,
    cluster: clusters.join(','),
    updatedAt: pushedAt,
  };
}

type Role = (service: Service) => Member[];
const publishers: Role = ({ registrations }) => [...registrations.values()].map(asPublisher);
const subscribers: Role = ({ subscriptions }) => [...subscriptions.values()].map(asSubscriber);
const everyone: Role = (service) => [...publishers(service), ...subscribers(service)];

function ofService(call: ClientCall, role: Role): Member[] {
  const { core, params } = call;
  const service = core.registry.services.get(serviceParams(call));
  const [wantedIp, wantedPort] = [params.optional('ip'), params.optional('port')];
  return (service ? role(service) : []).filter(
    ({ ip, port }) => (wantedIp ?? ip) === ip && Number(wantedPort ?? port) === port,
  );
}

/** Never empty. */
function ofClient({ core, params }: ClientCall, role: Role): { first: Member; members: Member[] } {
  const id = params.required('clientId');
  const all = (of: Role): Member[] =>
    core.registry.services
      .list()
      .flatMap(of)
      .filter(({ clientId }) => clientId === id);
  const [first] = all(everyone);
  if (!first) throw new ConfdeskError('not-found', inEnglish(`clientId [ ${id} ] not exist`));
  return { first, members: all(role) };
}

function aboutApp({ caller: { client }, ip, port }: Member): { appName: string; agent: string; address: string } {
  const { app = '', sdk = '', sdkVersion = '' } = client?.identity ?? {};
  const agent = sdk && sdkVersion ? `Nacos-${sdk.charAt(0).toUpperCase()}${sdk.slice(1)}-Client:v${sdkVersion}` : sdk;
  return { appName: app || 'unknown', agent, address: port === 0 ? ip : `${ip}:${port}` };
}

function clientDetail(call: ClientCall): object {
  const { first } = ofClient(call, everyone);
  const { clientId, ephemeral, isConnection, caller, ip, port, updatedAt } = first;
  const common = { clientId, ephemeral, lastUpdatedTime: caller.client?.lastSeenAt ?? updatedAt };
  if (!isConnection) return { ...common, clientType: 'ipPort', clientIp: ip, clientPort: String(port) };
  const { appName, agent: version } = aboutApp(first);
  const clientPort = /_(\d+)$/.exec(clientId)?.[1];
  return {
    ...common,
    clientType: 'connection',
    connectType: 'GRPC',
    appName,
    version,
    clientIp: ipOf(caller),
    clientPort,
  };
}

const v2Key = ({ service: { key } }: Member): object => ({
  namespace: key.namespace,
  group: key.group,
  serviceName: key.name,
});
const v3Key = ({ service: { key } }: Member): object => ({
  namespaceId: key.namespace,
  groupName: key.group,
  serviceName: key.name,
});
const v2Address = ({ clientId, ip, port }: Member): object => ({ clientId, ip, port });
const v3Publisher = (member: Member): object => ({ ...v2Address(member), clusterName: member.cluster });
const v3Subscriber = (member: Member): object => ({ clientId: member.clientId, ...aboutApp(member) });

function v1Subscriber(member: Member): object {
  const { ip, port, cluster, service } = member;
  const { appName: app, agent, address: addrStr } = aboutApp(member);
  return {
    addrStr,
    agent,
    app,
    ip,
    port,
    namespaceId: service.key.namespace,
    serviceName: groupedName(service.key),
    cluster,
  };
}

export const clientListRoutes: Route[] = [
  ...[v2, v3Admin].flatMap((api) => [
    adminRoute(api, 'GET', '/client', clientDetail),
    adminRoute(api, 'GET', '/client/list', ({ core }) => [
      ...new Set(
        core.registry.services
          .list()
          .flatMap(everyone)
          .map(({ clientId }) => clientId),
      ),
    ]),
  ]),
  adminRoute(v1, 'GET', '/service/subscribers', (call) => {
    const found = ofService(call, subscribers);
    return { subscribers: pageOf(call.params, found, 1000).map(v1Subscriber), count: found.length };
  }),

  adminRoute(v2, 'GET', '/client/publish/list', (call) =>
    ofClient(call, publishers).members.map((one) => ({
      ...v2Key(one),
      registeredInstance: { ip: one.ip, port: one.port, cluster: one.cluster },
    })),
  ),
  adminRoute(v2, 'GET', '/client/subscribe/list', (call) =>
    ofClient(call, subscribers).members.map((one) => {
      const { appName: app, agent, address: addr } = aboutApp(one);
      return { ...v2Key(one), subscriberInfo: { app, agent, addr } };
    }),
  ),
  adminRoute(v2, 'GET', '/client/service/publisher/list', (call) => ofService(call, publishers).map(v2Address)),
  adminRoute(v2, 'GET', '/client/service/subscriber/list', (call) => ofService(call, subscribers).map(v2Address)),

  adminRoute(v3Admin, 'GET', '/client/publish/list', (call) =>
    ofClient(call, publishers).members.map((one) => ({
      ...v3Key(one),
      publisherInfo: v3Publisher(one),
      subscriberInfo: null,
    })),
  ),
  adminRoute(v3Admin, 'GET', '/client/subscribe/list', (call) =>
    ofClient(call, subscribers).members.map((one) => ({
      ...v3Key(one),
      publisherInfo: null,
      subscriberInfo: v3Subscriber(one),
    })),
  ),
  adminRoute(v3Admin, 'GET', '/client/service/publisher/list', (call) => ofService(call, publishers).map(v3Publisher)),
  adminRoute(v3Admin, 'GET', '/client/service/subscriber/list', (call) =>
    ofService(call, subscribers).map(v3Subscriber),
  ),
  adminRoute(v3Admin, 'GET', '/service/subscribers', (call) =>
    page(call.params, ofService(call, subscribers), (one) => ({
      ...v3Key(one),
      ip: one.ip,
      port: one.port,
      ...aboutApp(one),
    })),
  ),
];
