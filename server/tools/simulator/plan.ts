import * as z from 'zod';
import { defaultGroup, isNacosName, maxKeyLengths } from '../../model/config-key.ts';
import { because, invalidInput } from '../../model/invalid-input.ts';
import { Label } from '../../model/label-rule.ts';
import { say } from '../../model/messages/message.ts';

export const maxSimulatedClients = 10_000;
/** Each client's snapshots take nine folders, which for thousands is most of the cost. */
export const snapshotCrowd = 500;
export const controls = ['pause', 'resume', 'disconnect', 'reconnect', 'kill', 'restart', 'check-now'] as const;
export const clientStates = ['running', 'disconnected', 'paused', 'killed'] as const;

export type Control = (typeof controls)[number];
export type ClientState = (typeof clientStates)[number];

/** These become file names, so a name made of dots is refused too. */
const nacosName = (maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(maxLength)
    .superRefine((name, context) => {
      if (name === '' || (isNacosName(name) && !/^\.+$/.test(name))) return;
      context.addIssue({ code: 'custom', ...because(say('input.not-nacos-name', { name: JSON.stringify(name) })) });
    });
const headerText = z
  .string()
  .trim()
  .max(128)
  .refine((text) => !/\p{Cc}/u.test(text), because(say('input.control-characters')));
const milliseconds = (min: number): z.ZodNumber => z.int().min(min).max(600_000);
const group = nacosName(maxKeyLengths.group).min(1).default(defaultGroup);

export const configNameSchema = z.object({ dataId: nacosName(maxKeyLengths.dataId).min(1), group });
const serviceNameSchema = z.object({ name: nacosName(200).min(1), group });

export const planSchema = z
  .object({
    count: z.int().min(1).max(maxSimulatedClients).default(1),
    /** The client's id; with several, `-1`, `-2` and so on follow. */
    name: z
      .string()
      .refine((name) => /^\w[\w.-]{0,39}$/.test(name), because(say('input.client-name')))
      .optional(),
    protocol: z.enum(['http', 'grpc']).default('http'),
    appName: headerText.default('simulated-app'),
    /** The first client's; each further one takes the next address. */
    ip: z.ipv4().optional(),
    labels: z.record(headerText.min(1), headerText).default({}),
    /** As an app would spell it; blank for none. */
    namespace: nacosName(maxKeyLengths.namespace).default(''),
    keys: z.array(configNameSchema).max(10_000).default([]),
    /** The first client's port; without an `ip`, each further one takes the next. */
    register: serviceNameSchema.extend({ port: z.int().min(1).max(65_535).default(8080) }).optional(),
    subscribe: z.array(serviceNameSchema).max(100).default([]),

    /** Without this and `endpoint`, the server that runs the simulator. */
    serverAddr: z.string().trim().max(1000).optional(),
    endpoint: z.string().trim().max(300).optional(),
    username: z.string().max(200).optional(),
    password: z.string().max(200).optional(),

    listener: z.enum(['normal', 'slow-inline', 'slow-executor', 'throwing']).default('normal'),
    listenerDelayMs: milliseconds(0).default(5000),
    /** The network comes and goes; these are the mean times. */
    flaky: z.object({ upMs: milliseconds(50).default(10_000), downMs: milliseconds(50).default(3000) }).optional(),

    configLongPollTimeout: milliseconds(10_000).default(30_000),
    configRetryTime: milliseconds(50).default(2000),
    maxRetry: z.int().min(0).max(10).default(3),
    enableRemoteSyncConfig: z.boolean().default(false),
    namingLoadCacheAtStart: z.boolean().default(false),
    /** By default, only for up to `snapshotCrowd` clients started together. */
    snapshots: z.boolean().optional(),
  })
  .refine(({ keys, register, subscribe }) => keys.length + subscribe.length > 0 || register, {
    path: ['keys'],
    ...because(say('input.nothing-to-simulate')),
  })
  .refine(({ protocol, labels }) => protocol === 'grpc' || Object.keys(labels).every((name) => name === Label.tag), {
    path: ['labels'],
    ...because(say('input.label-needs-grpc', { label: Label.tag })),
  })
  .refine(({ count, keys, subscribe }) => count * (keys.length + subscribe.length) <= 200_000, {
    path: ['count'],
    ...because(say('input.too-many-listeners')),
  })
  .refine(({ count, register, subscribe }) => count <= 500 || subscribe.every(({ name }) => name !== register?.name), {
    path: ['count'],
    ...because(say('input.too-many-own-subscribers')),
  })
  .refine(({ count, ip, register }) => !register || ip !== undefined || register.port + count <= 65_536, {
    path: ['register', 'port'],
    ...because(say('input.last-port')),
  });

export type PlanInput = z.input<typeof planSchema>;
export type Plan = z.output<typeof planSchema>;

export function parsePlan(input: PlanInput): Plan {
  const { data, error } = planSchema.safeParse(input);
  if (data) return data;
  throw invalidInput(error);
}
