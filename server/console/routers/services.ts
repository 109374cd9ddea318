import * as z from 'zod';
import type { Core } from '../../core/index.ts';
import { expectAsSeen, fingerprintJson } from '../../core/plans/plan.ts';
import type { Caller, Registration, Service, Subscription } from '../../core/registry/model.ts';
import { effectiveInstance, isBlocked, isHidden, sidesOf } from '../../core/registry/views.ts';
import { namespaceOf } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { describeAddress, instanceDefaults, type Instance } from '../../model/service.ts';
import { readMetadata } from '../../wire/nacos-service-info.ts';
import { procedure, router } from '../trpc.ts';

/** The page reloads with every second of beats, so a huge service is cut off and searched instead. */
const maxRows = 1000;

export const serviceKeyInput = z.object({
  namespace: z.string().transform(namespaceOf),
  group: z.string(),
  name: z.string(),
});
const addressInput = z.object({ key: serviceKeyInput, ip: z.string().trim(), port: z.number() });
/** `seen` is the fingerprint from the instance's row. */
const seenAddressInput = addressInput.extend({ seen: z.string().optional() });

type InstanceState = 'healthy' | 'unhealthy' | 'offline' | 'blacklisted';
type SubscriberState = 'current' | 'behind' | 'unacknowledged' | 'blacklisted';

function stateOf({ switches }: Core, registration: Registration): InstanceState {
  if (isHidden(switches.state.blacklist, registration)) return 'blacklisted';
  const { enabled, healthy } = effectiveInstance(registration);
  return enabled ? (healthy ? 'healthy' : 'unhealthy') : 'offline';
}

function summary(core: Core, service: Service) {
  let serving = 0;
  for (const registration of service.registrations.values())
    serving += Number(stateOf(core, registration) === 'healthy');
  const { key, exists, registrations, subscriptions } = service;
  const upstream = core.registry.services.upstreamList(key);
  const team = upstream && {
    choice: upstream.choice,
    live: upstream.live,
    /** Undefined if the team's list is not known. */
    count: upstream.instances?.length,
    served: sidesOf(service, upstream),
  };
  return { key, exists, serving, instanceCount: registrations.size, subscriberCount: subscriptions.size, team };
}

function callerRow({ address, client }: Caller) {
  const { sdk = '', sdkVersion = '' } = client?.identity ?? {};
  return { address, client: client && { id: client.id, nickname: client.nickname, sdk, sdkVersion } };
}

function instanceRow(core: Core, registration: Registration) {
  const { service, slot, lease, instance, caller, registeredAt, lastBeatAt } = registration;
  return {
    id: slot,
    ...effectiveInstance(registration),
    state: stateOf(core, registration),
    lease,
    probed: service.clusterSettings(instance.cluster).probed,
    edited: service.overlays.has(describeAddress(instance)),
    seenEdits: fingerprintJson(service.overlays.get(describeAddress(instance)) ?? {}),
    seenStatic: core.registry.persistent.fingerprint(service.key, instance),
    registeredWeight: instance.weight,
    registeredAt,
    lastBeatAt,
    caller: callerRow(caller),
  };
}

function subscriberState({ switches, registry }: Core, subscription: Subscription): SubscriberState {
  if (registry.subscriptions.isBehind(subscription)) return 'behind';
  if (isBlocked(switches.state.blacklist, subscription.caller)) return 'blacklisted';
  return subscription.failures > 0 ? 'unacknowledged' : 'current';
}

function subscriberRow(core: Core, subscription: Subscription) {
  const { slot, transport, clusters, view, pushedAt, caller } = subscription;
  const state = subscriberState(core, subscription);
  return { id: slot, transport, clusters, holds: view.instances.length, pushedAt, state, caller: callerRow(caller) };
}

function detail(core: Core, service: Service, search: string) {
  const matches = (instance: Instance): boolean =>
    !search || `${describeAddress(instance)} ${instance.cluster}`.toLowerCase().includes(search);
  const matching = [...service.registrations.values()].filter(({ instance }) => matches(instance));
  return {
    ...summary(core, service),
    protectThreshold: service.settings?.protectThreshold ?? 0,
    protecting: core.registry.services.view(service.key, { address: '' }).protecting,
    pushesStopped: core.switches.state.stopPush,
    matchCount: matching.length,
    instances: matching.slice(0, maxRows).map((registration) => instanceRow(core, registration)),
    teamInstances: (core.registry.services.upstreamList(service.key)?.instances ?? [])
      .filter(matches)
      .slice(0, maxRows),
    subscribers: [...service.subscriptions.values()].slice(0, maxRows).map((each) => subscriberRow(core, each)),
  };
}

function isShown(core: Core, { key, exists, subscriptions }: Service): boolean {
  return exists || subscriptions.size > 0 || Boolean(core.registry.services.upstreamList(key)?.instances?.length);
}

export const servicesRouter = router({
  /** Includes names that apps subscribe to but nobody registers, which is what a misspelling looks like. */
  list: procedure
    .input(z.object({ search: z.string(), only: serviceKeyInput.partial().optional() }))
    .query(({ ctx: { core }, input }) => {
      const isChosen = ({ key }: Service): boolean =>
        (['namespace', 'group', 'name'] as const).every((field) => (input.only?.[field] ?? key[field]) === key[field]);
      const all = core.registry.services.sorted().filter((service) => isChosen(service) && isShown(core, service));
      const search = input.search.trim().toLowerCase();
      const matching = search ? all.filter(({ id }) => id.toLowerCase().includes(search)) : all;
      const services = matching.slice(0, maxRows).map((service) => summary(core, service));
      return { total: all.length, matchCount: matching.length, services };
    }),

  get: procedure
    .input(z.object({ key: serviceKeyInput, search: z.string().default('') }))
    .query(({ ctx: { core }, input }) => {
      const service = core.registry.services.get(input.key);
      return service && isShown(core, service) ? detail(core, service, input.search.trim().toLowerCase()) : null;
    }),

  edit: procedure
    .input(addressInput.extend({ edits: z.object({ weight: z.number(), enabled: z.boolean() }).partial() }))
    .mutation(({ ctx, input }) =>
      ctx.core.registry.overlays.edit(input.key, [input], (overlay) => ({ ...overlay, ...input.edits })),
    ),

  discardEdits: procedure.input(seenAddressInput).mutation(({ ctx, input }) =>
    ctx.core.registry.overlays.edit(input.key, [input], (overlay) => {
      if (input.seen !== undefined) expectAsSeen(describeAddress(input), input.seen, fingerprintJson(overlay));
      return undefined;
    }),
  ),

  addStatic: procedure
    .input(addressInput.extend({ cluster: z.string().trim(), weight: z.number(), metadata: z.string() }))
    .mutation(({ ctx, input: { key, metadata, ...fields } }) => {
      const { persistent } = ctx.core.registry;
      if (persistent.has(key, fields))
        throw new ConfdeskError(
          'exists',
          say('services.static-instance-exists', { name: key.name, address: describeAddress(fields) }),
        );
      return persistent.register(
        key,
        { ...instanceDefaults, ...fields, metadata: readMetadata(metadata) },
        { address: '' },
      );
    }),

  removeStatic: procedure
    .input(seenAddressInput)
    .mutation(({ ctx: { core }, input }) => core.registry.persistent.remove(core.plans, input.key, input, input.seen)),

  protect: procedure
    .input(z.object({ key: serviceKeyInput, protectThreshold: z.number() }))
    .mutation(({ ctx, input: { key, ...settings } }) => ctx.core.registry.services.configure(key, () => settings)),

  remove: procedure.input(serviceKeyInput).mutation(({ ctx, input }) => ctx.core.registry.services.remove(input)),
});
