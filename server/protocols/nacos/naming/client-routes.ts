/** What SDKs call over HTTP: register, deregister, beat and list. */
import { localOnly } from '../../../core/access/grant.ts';
import type { Core } from '../../../core/index.ts';
import type { Caller, View } from '../../../core/registry/model.ts';
import { checkPort } from '../../../core/registry/validation.ts';
import { splitList } from '../../../formats/split-list.ts';
import { say } from '../../../model/messages/message.ts';
import { leaseTimesOf, type Address, type LeaseTimes, type ServiceKey } from '../../../model/service.ts';
import { parseClientJson } from '../../../net/json.ts';
import { addressOf } from '../../../net/listen.ts';
import { illegalParam, Params } from '../../../net/params.ts';
import { header, json, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { failedResult } from '../http/envelopes.ts';
import { v1, v2, v3Admin, v3Client, type Api } from './api-versions.ts';
import { addressParams, callerOf, instanceParams, serviceParams } from './requests.ts';
import { groupedServiceInfo, serviceInfo, sharedAmongClients, type Listing } from './service-info.ts';
import { udpPusherOf } from './udp-push.ts';
import { aboutInstances, foldRoutine, tracedPush } from '../../wire-log.ts';

const BeatCode = { ok: 10200, unknownInstance: 20404 } as const;
const defaultTimes = leaseTimesOf({});

const caller = ({ client, peer, grant, params }: ClientCall): Caller =>
  callerOf(client, peer.address, grant.isLocal ? params.optional('clientIP') : undefined);

/** The server probes a persistent instance, at whatever address its registration names. */
function checkEphemeral({ grant }: ClientCall, ephemeral: boolean): void {
  if (!ephemeral && !grant.isLocal) throw localOnly(say('access.local-persistent-instance'));
}

async function register(api: Api, call: ClientCall): Promise<Reply> {
  const key = serviceParams(call);
  const instance = instanceParams(call.params);
  call.exchange.note = aboutInstances(key, [instance]);
  checkEphemeral(call, instance.ephemeral);
  await call.core.registry.register(key, instance, caller(call));
  return api.ok;
}

async function deregister(api: Api, call: ClientCall): Promise<Reply> {
  const { core, params, exchange } = call;
  const key = serviceParams(call);
  const address = addressParams(params);
  exchange.note = aboutInstances(key, [address]);
  const ephemeral = params.flag('ephemeral', true);
  checkEphemeral(call, ephemeral);
  await core.registry.deregister(key, { ...address, ephemeral });
  return api.ok;
}

function renew(call: ClientCall, key: ServiceKey, address: Address): LeaseTimes | undefined {
  const { heartbeats, persistent } = call.core.registry;
  const times = heartbeats.beat(key, address) ?? (persistent.has(key, address) ? defaultTimes : undefined);
  const subject = aboutInstances(key, [address]);
  call.exchange.note = times ? subject : say('services.note-not-registered', { subject });
  if (times) foldRoutine(call);
  return times;
}

/** A full beat describes its instance, and is how Node, Go and Python come back after a restart. */
function beat(call: ClientCall): Reply {
  const { core, params } = call;
  const key = serviceParams(call);
  const described = params.optional('beat');
  const { fields, isFull } = described === undefined ? { fields: params, isFull: false } : parseBeat(described);
  const times =
    renew(call, key, addressParams(fields)) ??
    (isFull
      ? core.registry.heartbeats.register(key, { ...instanceParams(fields), ephemeral: true }, caller(call))
      : undefined);
  const code = times ? BeatCode.ok : BeatCode.unknownInstance;
  return json({ clientBeatInterval: (times ?? defaultTimes).beatMs, code, lightBeatEnabled: true });
}

function parseBeat(text: string): { fields: Params; isFull: boolean } {
  try {
    return { fields: Params.ofJson(parseClientJson(text)), isFull: true };
  } catch {
    // Go 1.x does not escape its beat, so an `&` in the metadata cuts it short. The address comes first.
    const [, ip, port] = /^\{"ip":"([^"]+)","port":(\d+),/.exec(text) ?? [];
    if (!ip) throw illegalParam('beat', 'it should be a JSON object');
    return { fields: Params.ofJson({ ip, port }), isFull: false };
  }
}

function lookUp(call: ClientCall, clustersField: string, udpPortField?: string): [Listing, View] {
  const { core, params, exchange } = call;
  const listing = { key: serviceParams(call), clusters: params.raw(clustersField) ?? '' };
  const healthyOnly = params.flag('healthyOnly');
  // Java 1.x sends -1 if it could not open a port. A web page may not subscribe: it could do so with an image.
  const udpPort = udpPortField ? params.integer(udpPortField, 0, -1) : 0;
  // Nor may another machine, which gets no datagrams: its SDK sees changes when it next asks.
  const subscribing = udpPort > 0 && call.grant.isLocal && !header(call, 'user-agent')?.startsWith('Mozilla/');
  const subscribed = subscribing ? subscribe(call, listing, udpPort) : undefined;
  const view =
    subscribed && !healthyOnly
      ? subscribed
      : core.registry.services.view(listing.key, caller(call), splitList(listing.clusters), healthyOnly);
  exchange.note = aboutInstances(listing.key, view.instances);
  return [listing, view];
}

function subscribe(call: ClientCall, listing: Listing, port: number): View {
  const { core, client, peer, request } = call;
  const { subscriptions } = core.registry;
  const { key } = listing;
  const slot = `udp ${peer.address} ${port} ${listing.clusters}`;
  const known = subscriptions.refresh(key, slot);
  if (known) {
    foldRoutine(call);
    return known;
  }
  checkPort(port);
  const localAddress = addressOf({ remoteAddress: request.socket.localAddress });
  const target = { address: peer.address, port, localAddress };
  const push = tracedPush(core, client, 'UDP push', key, (view) => udpPusherOf(core).push(target, listing, view));
  const clusters = splitList(listing.clusters);
  return subscriptions.add(key, { slot, transport: 'datagram', udpPort: port, caller: caller(call), clusters, push })
    .view;
}

function listRoute(
  api: Api,
  dataOf: (core: Core, listing: Listing, view: View) => unknown,
  clustersField: string,
  udpPortField?: string,
): Route {
  const answer = sharedAmongClients((...list): Reply => {
    const reply = api.wrap(dataOf(...list));
    return { ...reply, body: Buffer.from(reply.body) };
  });
  return {
    method: 'GET',
    path: `${api.base}/instance/list`,
    point: 'NamingQuery',
    shared: 'read',
    handle: (call) => answer(call.core, ...lookUp(call, clustersField, udpPortField)),
  };
}

export const clientRoutes: Route[] = [
  ...[v1, v2, v3Admin, v3Client].flatMap((api): Route[] => [
    {
      method: 'POST',
      path: `${api.base}/instance`,
      point: 'NamingRegister',
      shared: 'write',
      handle: (call) => register(api, call),
    },
    {
      method: 'DELETE',
      path: `${api.base}/instance`,
      point: 'NamingRegister',
      shared: 'write',
      handle: (call) => deregister(api, call),
    },
  ]),
  ...[v1, v2].map((api): Route => ({
    method: 'PUT',
    path: `${api.base}/instance/beat`,
    shared: 'write',
    handle: beat,
  })),
  {
    method: 'POST',
    path: `${v3Client.base}/instance`,
    when: ['heartBeat', 'true'],
    shared: 'write',
    handle: (call) =>
      renew(call, serviceParams(call), addressParams(call.params))
        ? v3Client.ok
        : failedResult(200, [21003, 'instance not found'], 'Register the instance again.'),
  },
  listRoute(v1, groupedServiceInfo, 'clusters', 'udpPort'),
  listRoute(v2, groupedServiceInfo, 'clusterName', 'port'),
  listRoute(v3Client, (...list) => serviceInfo(...list).hosts, 'clusterName'),
];
