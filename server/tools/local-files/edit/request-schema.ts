import * as z from 'zod';
import { namespaceOf } from '../../../model/config-key.ts';
import { because } from '../../../model/invalid-input.ts';
import { say } from '../../../model/messages/message.ts';

const text = z.string();
const key = z.object({ namespace: text.transform(namespaceOf), group: text, dataId: text });
const app = { sdk: text.optional(), serverAddr: text.trim().min(1).optional() };
const naming = { folder: text.optional(), namespace: text.optional(), sdk: text.optional() };
const instance = z.looseObject({
  ip: text.trim().refine((ip) => /^[\w.:[\]%-]+$/.test(ip), because(say('input.needs-host'))),
  port: z.int().min(0).max(65535),
  weight: z.number().min(0).max(10000).default(1),
  healthy: z.boolean().default(true),
  enabled: z.boolean().default(true),
  clusterName: text.min(1).default('DEFAULT'),
  metadata: z.record(text, text).default({}),
});

export const changeRequest = z.discriminatedUnion('action', [
  z.object({
    action: z.literal('set-failover'),
    key,
    content: text,
    dataKey: text.optional(),
    placeId: text.optional(),
    ...app,
  }),
  z.object({ action: z.literal('clear-failover'), key, ...app }),
  z.object({ action: z.literal('edit'), path: text, content: text }),
  z.object({ action: z.literal('toggle'), path: text }),
  z.object({ action: z.literal('remove'), paths: z.array(text) }),
  z.object({ action: z.literal('clear-snapshots'), key: key.optional(), onlyOutdated: z.boolean().optional() }),
  z.object({
    action: z.literal('switch'),
    on: z.boolean(),
    fillFrom: z.enum(['cache', 'registry']).optional(),
    ...naming,
  }),
  z.object({
    action: z.literal('set-instances'),
    name: z.object({ group: text, service: text, clusters: text.optional() }),
    instances: z.array(instance),
    ...naming,
  }),
]);

export type ChangeRequest = z.infer<typeof changeRequest>;
