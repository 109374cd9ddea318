/** Makes an app from a seed: Nacos and import settings, right and wrong, wherever a user might write them. */
import { hash } from 'node:crypto';
import type { Release } from '../../../server/tools/explain/releases.ts';
import type { Case } from './cases.ts';

type Entry = [key: string, value: string];

const config = 'spring.cloud.nacos.config';
const keys = ['a', 'b', 'c', 'shop.max-size', 'shop.maxSize', 'list[0]'];
const shared = ['common.yaml', 'db.properties', 'extra.yml', 'plain', 'limits.json', 'notes.txt'];
const own = ['orders', 'shop'].flatMap((name) => [
  name,
  ...['', '-dev', '-eu'].flatMap((profile) => ['yaml', 'properties'].map((ending) => `${name}${profile}.${ending}`)),
]);

function render(name: string, entries: Entry[]): string {
  const unique = Object.fromEntries(entries);
  if (name.endsWith('.json')) return JSON.stringify(unique);
  const line = /\.ya?ml$/.test(name)
    ? ([key, value]: Entry) => `"${key}": ${JSON.stringify(value)}`
    : // A name without an extension may be read as either format.
      ([key, value]: Entry) => `${key}: ${value}`;
  return `${Object.entries(unique).map(line).join('\n')}\n`;
}

export function generate(seed: number, release: Release): Omit<Case, 'name'> {
  let draws = 0;
  const random = () => hash('md5', `${seed} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const chance = (odds: number) => random() < odds;
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!;
  const some = <Item>(items: readonly Item[], odds: number) => items.filter(() => chance(odds));
  const upTo = (max: number) => Array.from({ length: 1 + Math.floor(random() * max) }, (_, index) => index);

  const mode = !release.imports || chance(release.bootstrap === 'loads-nothing' ? 0.2 : 0.45) ? 'bootstrap' : 'import';
  const ending = pick(['yml', 'yml', 'properties']);
  const [main, dev, early] = ['application', 'application-dev', 'bootstrap'].map((name) => `${name}.${ending}`) as [
    string,
    string,
    string,
  ];
  const home = mode === 'bootstrap' ? early : main;
  const launch = ['--', '-D', 'env'];
  const remote = pick(['orders.yaml', 'orders.properties', 'common.yaml']);
  const places = new Map<string, Entry[]>();
  const put = (place: string, key: string, value: string) =>
    places.set(place, [...(places.get(place) ?? []), [key, value]]);
  const anywhere = () =>
    chance(0.65) ? home : pick([main, main, dev, early, `bootstrap-dev.${ending}`, 'document', remote, ...launch]);

  let variables = 0;
  /** The value itself, or a placeholder that gives it. */
  function indirect(value: string, holders = [home, 'env', '-D']): string {
    if (!chance(0.15)) return value;
    const name = `VAR${variables++}`;
    if (chance(0.5)) return `\${${name}:${value}}`;
    put(pick(holders), name, value);
    return `\${${name}}`;
  }
  const spelled = (name: string) => (chance(0.15) ? name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()) : name);
  function setting(odds: number, name: string, values: string[], prefix = config) {
    if (chance(odds)) put(anywhere(), `${prefix}.${spelled(name)}`, indirect(pick(values)));
  }

  if (chance(0.95)) put(pick([home, home, main, '-D']), 'spring.application.name', 'orders');
  // Boot 2.3 reads the profiles before the driver can put its variables in.
  if (chance(0.7))
    put(
      pick([home, main, main, ...launch]),
      'spring.profiles.active',
      indirect(pick(['dev', 'dev', 'eu', 'dev,eu', 'eu,dev']), [home, '-D']),
    );
  if (chance(0.1)) put(pick([home, main]), 'spring.profiles.include', 'eu');
  if (chance(0.1)) put(pick([home, main]), 'spring.profiles.group.dev', 'eu');
  if (chance(0.02)) put(pick([dev, remote]), 'spring.profiles.active', 'eu');

  setting(0.35, 'namespace', ['dev', 'dev', 'public']);
  setting(0.1, 'namespace', ['dev'], 'spring.cloud.nacos');
  setting(0.25, 'group', ['SHOP']);
  setting(0.07, 'group', ['SHOP'], 'spring.cloud.nacos');
  setting(0.65, 'file-extension', ['yaml', 'yaml', 'yaml', 'properties']);
  setting(0.12, 'prefix', ['shop']);
  setting(0.1, 'name', ['shop', 'orders']);
  setting(0.15, 'refresh-enabled', ['false', 'false', 'false', 'true', 'true', 'sometimes']);
  setting(0.05, 'timeout', ['5000', '5000', '5s']);
  setting(0.04, 'enabled', ['false', 'true']);
  setting(0.12, 'preference', ['remote', 'remote', 'local']);
  setting(0.12, 'import-check.enabled', ['false']);
  setting(0.05, 'data-id', ['common.yaml']);
  setting(0.08, 'shared-dataids', ['common.yaml,db.properties', 'extra.yml']);
  setting(0.05, 'refreshable-dataids', ['common.yaml', 'extra.yml']);
  setting(0.05, 'override-none', ['true'], 'spring.cloud.config');

  for (const list of some(
    ['shared-configs', pick(['extension-configs', 'extension-configs', 'ext-config'])],
    mode === 'bootstrap' ? 0.5 : 0.1,
  )) {
    const [place, skipped] = [anywhere(), chance(0.04) ? 1 : 0];
    for (const index of upTo(3)) {
      const item = `${config}.${list}[${index + skipped}]`;
      if (chance(0.98)) put(place, chance(0.25) ? item : `${item}.${spelled('data-id')}`, indirect(pick(shared)));
      if (chance(0.3)) put(place, `${item}.group`, 'SHOP');
      if (chance(0.5)) put(place, `${item}.refresh`, pick(['true', 'true', 'false']));
    }
  }

  const parameters = [
    'group=SHOP',
    'group=DEFAULT_GROUP',
    'refreshEnabled=false',
    'refreshEnabled=true',
    'refresh=false',
    'preference=remote',
    'namespace=dev',
  ];
  function location(): string {
    if (chance(0.08))
      return pick([
        'classpath:more.yml',
        'classpath:more.yml',
        'optional:classpath:absent.yml',
        'classpath:absent.yml',
      ]);
    const dataId = pick([
      ...shared,
      'orders.yaml',
      'orders.yaml',
      'orders.properties',
      'orders',
      '${spring.application.name:shop}-dev.yaml',
    ]);
    const query = some(parameters, 0.1).join('&');
    return `${chance(0.55) ? 'optional:' : ''}nacos:${dataId}${query && `?${query}`}`;
  }
  const importing = [
    chance(mode === 'import' ? 0.93 : 0.3) && (chance(0.7) ? main : anywhere()),
    chance(0.2) && anywhere(),
  ];
  for (const place of new Set(importing.filter((each) => each !== false))) {
    const locations = upTo(3).map(location);
    if (chance(0.5)) put(place, 'spring.config.import', locations.join(','));
    else locations.forEach((each, index) => put(place, `spring.config.import[${index}]`, each));
  }

  const valuesFor = (source: string): Entry[] => {
    const name = source.replace(/\W+/g, '-');
    const value = () => (chance(0.12) ? pick(['x${a}', 'x${c:none}', 'x${absent}', 'x${absent:${b:0}}']) : name);
    return [[`only.${name}`, 'x'], ...some(keys, 0.4).map((key): Entry => [key, key === 'a' ? name : value()])];
  };
  const onProfile = release.bootstrap === 'default' ? 'spring.profiles' : 'spring.config.activate.on-profile';
  const secondDocument = (name: string, entries: Entry[]) =>
    /\.ya?ml$/.test(name) ? `---\n${render(name, [[onProfile, pick(['dev', 'dev', 'eu', '!dev'])], ...entries])}` : '';

  const files: Record<string, string> = {};
  const optional = [dev, early, `bootstrap-dev.${ending}`, 'application-eu.yml', './config/application.yml'];
  for (const name of [main, 'more.yml', ...optional.filter((each) => places.has(each) || chance(0.4))])
    files[name] = render(name, [...valuesFor(name), ...(places.get(name) ?? [])]);
  if (places.has('document') || chance(0.2))
    files[main] += secondDocument(main, [...valuesFor('document'), ...(places.get('document') ?? [])]);

  const nacos: Record<string, string> = {};
  const flags = some(['allow-override', 'override-none', 'override-system-properties'], 0.15).map((name): Entry => [
    `spring.cloud.config.${name}`,
    pick(['true', 'false']),
  ]);
  for (const folder of ['public/DEFAULT_GROUP', 'public/SHOP', 'dev/DEFAULT_GROUP', 'dev/SHOP']) {
    for (const dataId of some([...shared, ...own], 0.7)) {
      const path = `${folder}/${dataId}`;
      nacos[path] = render(dataId, [
        ...valuesFor(path),
        ...(dataId === remote ? [...flags, ...(places.get(remote) ?? [])] : []),
      ]);
      if (chance(0.15)) nacos[path] += secondDocument(dataId, valuesFor(`${path}/second`));
      if (chance(0.03)) nacos[path] = 'a: [\\u12';
    }
  }

  const variableName = (key: string) =>
    key
      .replace(/\[(\d+)\]/g, '.$1')
      .replaceAll('-', '')
      .replaceAll('.', '_')
      .toUpperCase();
  const overrides = launch.flatMap((place) => {
    const entries = new Map([
      ...(chance(0.25) ? [[pick(['a', 'b', 'shop.max-size']), `launch${place}`] as Entry] : []),
      ...(places.get(place) ?? []),
    ]);
    return Array.from(entries, ([key, value]) =>
      place === 'env' ? `${variableName(key)}=${value}` : `${place}${key}=${value}`,
    );
  });
  return { mode, files, nacos, overrides };
}
