import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DriverProcess } from './driver-process.ts';
import { eventually } from './eventually.ts';
import { prepare } from './sdk-cache.ts';
import type { Sdk } from './sdks.ts';

export interface ClientOptions {
  /** `host:port` of the server's HTTP port. */
  address: string;
  namespace?: string;
  username?: string;
  password?: string;
  /** The process's home and working folder, which receives all its caches and logs. A temporary one by default. */
  home?: string;
  /** Further client settings, in the SDK's own spelling. */
  properties?: Record<string, unknown>;
  /** Arguments for `java`, `python` or `node` itself, such as `-Dproject.name=shop`. */
  runtimeArgs?: string[];
  env?: Record<string, string>;
}

export interface ConfigName {
  dataId: string;
  group: string;
}

export interface ServiceName {
  service: string;
  group: string;
}

export interface InstanceOptions {
  port: number;
  ip?: string;
  ephemeral?: boolean;
  metadata?: Record<string, string>;
}

/** The fields that every SDK spells alike. */
export interface SdkInstance {
  ip: string;
  port: number;
  healthy: boolean;
  weight: number;
  metadata: Record<string, string>;
}

const instanceDefaults = { ip: '127.0.0.1', ephemeral: true, metadata: {} };

export type SdkClient = Awaited<ReturnType<typeof startClient>>;

/** Starts a process with one real SDK client, fetching the SDK first if need be. The caller closes it. */
export async function startClient(sdk: Sdk, options: ClientOptions) {
  const { home: givenHome, runtimeArgs = [], env, ...settings } = options;
  const folder = await prepare(sdk.recipe);
  const home = givenHome ?? (await mkdtemp(join(tmpdir(), 'confdesk-sdk-')));
  const driver = new DriverProcess(sdk.name, sdk.command({ folder, home, runtimeArgs }), {
    cwd: home,
    env: { ...neutralEnvironment(), ...env },
  });

  /** Every value that the listener has been called with, oldest first. */
  const received = ({ dataId, group }: ConfigName): (string | null)[] =>
    driver.events
      .filter((each) => each.event === 'config' && each.dataId === dataId && each.group === group)
      .map((each) => each.content ?? null);

  async function close(): Promise<void> {
    await driver.kill();
    if (!givenHome) await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    await driver.call('create', { namespace: '', username: '', password: '', properties: {}, ...settings, home });
  } catch (error) {
    await close();
    throw error;
  }

  return {
    sdk,
    home,
    /** For commands and events that have no method here, and for `kill()`. */
    driver,
    get: (name: ConfigName) => driver.call<string | null>('get', name),
    /** A refusal is `false` in some SDKs and an error in others. */
    publish: (name: ConfigName, content: string, extra: { type?: string; casMd5?: string } = {}) =>
      driver.call<boolean>('publish', { ...name, content, ...extra }),
    remove: (name: ConfigName) => driver.call<boolean>('remove', name),
    listen: (name: ConfigName) => driver.call('listen', name),
    unlisten: (name: ConfigName) => driver.call('unlisten', name),
    received,
    /** Waits until the listener's latest call carried `content`. */
    untilReceived: (name: ConfigName, content: string | null) =>
      eventually(() => {
        if (received(name).at(-1) === content) return;
        const [wanted, got] = [content, received(name)].map((value) => JSON.stringify(value).slice(0, 300));
        throw new Error(`The ${sdk.name} listener on ${name.dataId} should have received ${wanted}; it has ${got}.`);
      }),
    register: (name: ServiceName, instance: InstanceOptions) =>
      driver.call('register', { ...name, ...instanceDefaults, ...instance }),
    deregister: (name: ServiceName, instance: InstanceOptions) =>
      driver.call('deregister', { ...name, ...instanceDefaults, ...instance }),
    /** Go and Python 3.x always subscribe, and Python 1.x never does. */
    instances: async (name: ServiceName, { subscribe = true } = {}) =>
      (await driver.call<SdkInstance[] | null>('instances', { ...name, subscribe })) ?? [],
    subscribe: (name: ServiceName) => driver.call('subscribe', name),
    /** Every list that the subscriber has been called with, oldest first. */
    notified: ({ service, group }: ServiceName): SdkInstance[][] =>
      driver.events
        .filter((each) => each.event === 'service' && each.service === service && each.group === group)
        .map((each) => each.instances ?? []),
    close,
  };
}

/** Leaves out the variables with which a developer's shell would send an SDK to another server. */
function neutralEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(nacos|alibaba|jm)_|_proxy$/i.test(name)),
  );
}
