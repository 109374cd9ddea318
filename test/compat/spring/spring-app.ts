import { mkdir, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { writeFiles } from '../../support/files.ts';
import { DriverProcess } from '../support/driver-process.ts';
import { prepare } from '../support/sdk-cache.ts';

export interface Stack {
  alibaba: string;
  boot: string;
  cloud: string;
}

export const boot2_3: Stack = { alibaba: '2.2.9.RELEASE', boot: '2.3.12.RELEASE', cloud: 'Hoxton.SR12' };
export const boot2_7: Stack = { alibaba: '2021.0.6.0', boot: '2.7.18', cloud: '2021.0.9' };
export const boot4: Stack = { alibaba: '2025.1.0.0', boot: '4.0.0', cloud: '2025.1.0' };

/** Each differs from its neighbours in a rule of Explain's. */
export const allStacks: Stack[] = [
  boot2_3,
  { alibaba: '2021.0.1.0', boot: '2.6.3', cloud: '2021.0.1' },
  boot2_7,
  { alibaba: '2022.0.0.2', boot: '3.0.13', cloud: '2022.0.5' },
  { alibaba: '2023.0.1.0', boot: '3.2.12', cloud: '2023.0.6' },
  { alibaba: '2023.0.3.3', boot: '3.2.12', cloud: '2023.0.6' },
  { alibaba: '2025.0.0.0', boot: '3.5.0', cloud: '2025.0.0' },
  boot4,
];

const here = (name: string) => join(import.meta.dirname, name);

export function prepareStack({ alibaba, boot, cloud }: Stack) {
  const versions = [`-Dalibaba.version=${alibaba}`, `-Dboot.version=${boot}`, `-Dcloud.version=${cloud}`];
  const profile = alibaba.startsWith('2.') ? [] : ['-Pbootstrap-starter'];
  return prepare({
    name: `spring@${alibaba}`,
    files: ['pom.xml', 'Driver.java', 'Orders.java'].map(here),
    commands: [
      ['mvn', '-B', '-q', ...versions, ...profile, 'dependency:copy-dependencies', '-DoutputDirectory=lib'],
      // Spring 5.2 cannot read newer class files.
      [
        'javac',
        '--release',
        '8',
        '-nowarn',
        '-proc:none',
        '-cp',
        'lib/*',
        '-d',
        'classes',
        'Driver.java',
        'Orders.java',
      ],
    ],
  });
}

export type SpringJvm = Awaited<ReturnType<typeof startJvm>>;

/** A JVM whose working folder is a Maven project, with that project's resources on its class path. */
export async function startJvm(stack: Stack, { bootstrapStarter = false, charset = 'UTF-8' } = {}) {
  const built = await prepareStack(stack);
  const home = await mkdtemp(join(tmpdir(), 'confdesk-spring-'));
  const project = join(home, 'orders');
  const resources = join(project, 'src/main/resources');
  await mkdir(resources, { recursive: true });
  const versions = Object.entries(stack).map(([name, version]) => `<${name}.version>${version}</${name}.version>`);
  const pom = await readFile(here('pom.xml'), 'utf8');
  await writeFiles(project, {
    'pom.xml': pom.replace('</project>', `<properties>${versions.join('')}</properties>$&`),
  });

  const jars = (await readdir(join(built, 'lib'))).filter(
    (jar) => bootstrapStarter || !jar.includes('starter-bootstrap'),
  );
  const classPath = [resources, join(built, 'classes'), ...jars.map((jar) => join(built, 'lib', jar))];
  const flags = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', `-Dfile.encoding=${charset}`, `-Duser.home=${home}`];
  const driver = new DriverProcess(`spring@${stack.alibaba}`, ['java', ...flags, 'orders.Driver'], {
    cwd: project,
    // Any other variable would be a property of the app.
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, CLASSPATH: classPath.join(delimiter) },
  });

  // The JVM takes a class path entry for a folder only if it exists at the start, and `setFiles` makes it anew.
  await driver.call('stop');

  return {
    driver,
    home,
    project,
    /** Replaces the app's files. A name that starts with `./` lies outside the jar. */
    async setFiles(files: Record<string, string>) {
      const outside = (await readdir(project)).filter((name) => name !== 'pom.xml');
      for (const name of outside) await rm(join(project, name), { recursive: true });
      await mkdir(resources, { recursive: true });
      for (const [name, text] of Object.entries(files))
        await writeFiles(name.startsWith('./') ? project : resources, { [name]: text });
    },
    async close() {
      await driver.kill();
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
