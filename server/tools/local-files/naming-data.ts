/** The contents of naming cache and failover files. */
import * as z from 'zod';
import type { Era, ServiceName } from '../../client/layouts/index.ts';

/** The defaults are those of the Java client. Fields that we do not know are kept. */
const storedInstance = z.looseObject({
  ip: z.string(),
  port: z.coerce.number(),
  weight: z.coerce.number().default(1),
  healthy: z.boolean().default(true),
  enabled: z.boolean().default(true),
  clusterName: z
    .string()
    .nullish()
    .transform((name) => name ?? 'DEFAULT'),
  metadata: z
    .record(z.string(), z.coerce.string())
    .nullish()
    .transform((metadata) => metadata ?? {}),
});
const storedService = z.looseObject({ name: z.string().nullish(), hosts: z.array(storedInstance).nullable() });

export type NamingInstance = z.infer<typeof storedInstance>;

export interface NamingData {
  readonly instances: NamingInstance[];
  readonly writerMajor: number | undefined;
}

/** Undefined if it is half-written. Unlike the SDKs, this also reads JSON that an editor has reformatted. */
export function parseNamingData(text: string): NamingData | undefined {
  const parse = <Value>(schema: z.ZodType<Value>, json: string): Value | undefined => {
    try {
      return schema.parse(JSON.parse(json));
    } catch {
      return undefined;
    }
  };
  const service = parse(storedService, text.trim());
  if (service) {
    const writerMajor = 'allIps' in service ? 3 : service.name?.includes('@@') ? 1 : 2;
    return { instances: service.hosts ?? [], writerMajor };
  }
  // The oldest caches hold one instance a line.
  const lines = text.split('\n').filter((line) => line.startsWith('{'));
  const instances = lines.flatMap((line) => parse(storedInstance, line) ?? []);
  return lines.length > 0 && instances.length === lines.length ? { instances, writerMajor: undefined } : undefined;
}

/** Whether the Java client, which parses the first line only, gets the whole of it. */
export const isOneLine = (text: string): boolean => /^[ \t]*\{[^\r\n]*$/.test(text.trimEnd());

/** One line of ASCII, since Java reads it in the platform's charset. */
export function formatNamingData(
  { group, service, clusters = '' }: ServiceName,
  instances: readonly NamingInstance[],
  eras: readonly Era[],
): string {
  const serviceName = `${group}@@${service}`;
  // Up to 1.4.0 `name` must hold the group. From 2.3.1 that would keep listeners from being called.
  const name = eras.every(({ version }) => version.startsWith('1.')) ? serviceName : service;
  const hosts = instances.map((instance) => ({ ...instance, serviceName }));
  return JSON.stringify({ name, groupName: group, clusters, hosts }).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
