import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, type TestContext } from 'vitest';
import { DriverProcess } from '../support/driver-process.ts';
import { eventually } from '../support/eventually.ts';
import { prepare, type Recipe } from '../support/sdk-cache.ts';

export const recipe: Recipe = {
  name: 'sofa-registry@6.5.6',
  files: ['pom.xml', 'Driver.java'].map((file) => join(import.meta.dirname, 'java', file)),
  commands: [
    ['mvn', '-B', '-q', 'dependency:copy-dependencies', '-DoutputDirectory=lib'],
    // The versions that the registry client brings along when it is used without SOFARPC.
    ...['bolt:1.6.2', 'hessian:3.3.8'].map((jar) =>
      `mvn -B -q dependency:copy -Dartifact=com.alipay.sofa:${jar} -DoutputDirectory=alone`.split(' '),
    ),
    ['javac', '-proc:none', '-cp', 'lib/*', '-d', 'classes', 'Driver.java'],
  ],
};

/** A JVM with the real SOFARegistry client, which ends with the test. */
export async function sofaApp({ onTestFinished }: TestContext, libraries: 'alone' | 'with SOFARPC') {
  const folder = await prepare(recipe);
  const home = await mkdtemp(join(tmpdir(), 'confdesk-sofa-'));
  const command = [
    'java',
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    '--add-opens=java.base/java.lang=ALL-UNNAMED',
    `-Duser.home=${home}`,
    '-cp',
    ['classes', ...(libraries === 'alone' ? ['alone/*'] : []), 'lib/*']
      .map((path) => join(folder, path))
      .join(delimiter),
    'Driver',
  ];
  const driver = new DriverProcess(recipe.name, command, {
    cwd: home,
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: home },
  });
  onTestFinished(async () => {
    await driver.kill();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });
  /** What the named subscriber or configurator last gave its observer. Observers also fire without a change. */
  const latest = (name: string) => driver.events.findLast(({ event }) => event === name)?.data;
  return {
    call: (op: string, fields: object) => driver.call<string>(op, fields),
    kill: () => driver.kill(),
    latest,
    until: (name: string, data: unknown) => eventually(() => expect(latest(name)).toEqual(data)),
  };
}
