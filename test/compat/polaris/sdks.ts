import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, type TestContext } from 'vitest';
import type { ConfigKey } from '../../../server/model/config-key.ts';
import { DriverProcess } from '../support/driver-process.ts';
import { eventually } from '../support/eventually.ts';
import { goBuild, prepare, type Recipe } from '../support/sdk-cache.ts';

export interface PolarisSdk {
  language: 'go' | 'java';
  recipe: Recipe;
  command(folder: string, home: string): string[];
  /** With reporters and location providers off, so that the SDK opens no port and calls only the test's server. */
  settings(basePort: number, labels: Record<string, string>): object;
}

const sources = (language: string, ...files: string[]) =>
  files.map((file) => join(import.meta.dirname, language, file));
const at = (port: number) => ({ addresses: [`127.0.0.1:${port}`] });
const copyJar = (artifact: string) => [
  'mvn',
  '-B',
  '-q',
  'dependency:copy',
  `-Dartifact=${artifact}`,
  '-DoutputDirectory=lib',
];

export const go: PolarisSdk = {
  language: 'go',
  recipe: { name: 'polaris-go@1.6.1', ...goBuild(join(import.meta.dirname, 'go')) },
  command: (folder) => [join(folder, 'driver')],
  settings: (port, labels) => ({
    global: {
      serverConnector: at(port + 1),
      statReporter: { enable: false },
      location: { providers: [] },
      client: { labels },
    },
    config: { configConnector: at(port + 3) },
  }),
};

export const java: PolarisSdk = {
  language: 'java',
  recipe: {
    name: 'polaris-java@2.1.1.0',
    files: sources('java', 'Driver.java'),
    commands: [
      // The shaded jar by itself, because its parent POM does not resolve.
      copyJar('com.tencent.polaris:polaris-all:2.1.1.0'),
      copyJar('org.slf4j:slf4j-api:1.7.36'),
      ['javac', '-proc:none', '-cp', 'lib/*', '-d', 'classes', 'Driver.java'],
    ],
  },
  command: (folder, home) => [
    'java',
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    `-Duser.home=${home}`,
    '-cp',
    [join(folder, 'classes'), join(folder, 'lib', '*')].join(delimiter),
    'Driver',
  ],
  settings: (port) => ({
    global: {
      serverConnector: at(port + 1),
      // The SDK checks the plugin's settings even when it is off.
      statReporter: {
        enable: false,
        plugin: { prometheus: { type: 'pull', namespace: 'Polaris', service: 'polaris.pushgateway' } },
      },
      eventReporter: { enable: false },
      admin: { host: '127.0.0.1' },
      location: { providers: [] },
    },
    // With empty protection, the SDK hides a delete from the app for a week.
    config: { serverConnector: { ...at(port + 3), emptyProtectionEnable: false } },
  }),
};

/** A process with one real Polaris client, which ends with the test. */
export async function polarisApp({ onTestFinished }: TestContext, sdk: PolarisSdk, basePort: number, labels = {}) {
  const folder = await prepare(sdk.recipe);
  const home = await mkdtemp(join(tmpdir(), 'confdesk-polaris-'));
  const driver = new DriverProcess(sdk.recipe.name, sdk.command(folder, home), {
    cwd: home,
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: home },
  });
  onTestFinished(async () => {
    await driver.kill();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });
  // JSON is YAML.
  await driver.call('start', { settings: JSON.stringify(sdk.settings(basePort, labels)) });

  const spelled = (key: ConfigKey) => ({ ...key, namespace: key.namespace === 'public' ? 'default' : key.namespace });
  const call = <Result>(op: string, key: ConfigKey, fields = {}) =>
    driver.call<Result>(op, { ...spelled(key), ...fields });
  const received = ({ dataId }: ConfigKey) =>
    driver.events.filter((each) => each.dataId === dataId).map((each) => each.content);
  return {
    call,
    /** Reads a file and listens to it. */
    open: (key: ConfigKey) => call<string | null>('open', key),
    list: (key: ConfigKey) => call<string[]>('list', key),
    received,
    untilReceived: (key: ConfigKey, content: string | null) =>
      eventually(() => expect(received(key).at(-1)).toBe(content)),
  };
}
