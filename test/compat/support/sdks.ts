import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { goBuild, type Recipe } from './sdk-cache.ts';

/** An unmodified Nacos SDK, and how to get and run its driver. */
export interface Sdk {
  /** Such as `java@2.5.1`. */
  name: string;
  language: 'java' | 'go' | 'python' | 'node';
  version: string;
  transport: 'http' | 'grpc';
  /** What `get` returns, and a listener receives, for a config that does not exist. */
  missing: null | '';
  hasCas: boolean;
  recipe: Recipe;
  command(launch: { folder: string; home: string; runtimeArgs: string[] }): string[];
}

type Traits = Pick<Sdk, 'transport' | 'missing' | 'hasCas'>;

const driver = (...path: string[]) => join(import.meta.dirname, '../drivers', ...path);
const driverFiles = (language: string) => readdirSync(driver(language)).map((file) => driver(language, file));
const python3 = process.platform === 'win32' ? 'python' : 'python3';

function define(
  language: Sdk['language'],
  version: string,
  traits: Traits,
  recipe: Omit<Recipe, 'name'>,
  command: Sdk['command'],
): Sdk {
  const name = `${language}@${version}`;
  return { name, language, version, ...traits, recipe: { name, ...recipe }, command };
}

function java(version: string, transport: Sdk['transport']): Sdk {
  const files = driverFiles('java');
  const commands = [
    ['mvn', '-B', '-q', `-Dnacos.version=${version}`, 'dependency:copy-dependencies', '-DoutputDirectory=lib'],
    ['javac', '-cp', 'lib/*', '-d', 'classes', 'Driver.java'],
  ];
  const traits = { transport, missing: null, hasCas: transport === 'grpc' };
  return define('java', version, traits, { files, commands }, ({ folder, home, runtimeArgs }) => [
    'java',
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    `-Duser.home=${home}`,
    ...runtimeArgs,
    '-cp',
    [join(folder, 'classes'), join(folder, 'lib', '*')].join(delimiter),
    'Driver',
  ]);
}

/** The version that gets built is the one in drivers/go/go.mod. */
function go(version: string): Sdk {
  const recipe = goBuild(driver('go'));
  const traits: Traits = { transport: 'grpc', missing: '', hasCas: true };
  return define('go', version, traits, recipe, ({ folder }) => [join(folder, 'driver')]);
}

function python(version: string, traits: Traits): Sdk {
  const commands = [[python3, '-m', 'pip', 'install', '--quiet', '--target', '.', `nacos-sdk-python==${version}`]];
  return define('python', version, traits, { files: [], commands }, ({ folder, runtimeArgs }) => [
    python3,
    ...runtimeArgs,
    driver('python', 'driver.py'),
    folder,
    traits.transport,
  ]);
}

function node(version: string): Sdk {
  const commands = [['npm', 'install', '--prefix', '.', '--ignore-scripts', '--no-audit', `nacos@${version}`]];
  const traits: Traits = { transport: 'http', missing: null, hasCas: false };
  return define('node', version, traits, { files: [], commands }, ({ folder, runtimeArgs }) => [
    process.execPath,
    ...runtimeArgs,
    driver('node', 'driver.mjs'),
    folder,
  ]);
}

export const allSdks = [
  java('1.4.8', 'http'),
  java('2.2.3', 'grpc'),
  java('2.5.1', 'grpc'),
  java('3.2.1', 'grpc'),
  go('2.3.5'),
  python('1.0.0', { transport: 'http', missing: null, hasCas: false }),
  python('3.2.0', { transport: 'grpc', missing: '', hasCas: true }),
  node('2.6.3'),
];

export function sdkNamed(name: string): Sdk {
  const sdk = allSdks.find((candidate) => candidate.name === name);
  if (!sdk) throw new Error(`There is no SDK ${name}. Choose from ${allSdks.map((each) => each.name).join(', ')}.`);
  return sdk;
}
