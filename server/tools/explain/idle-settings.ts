/** Finds what the user wrote about Nacos or imports that this starter, mode and release ignore, and words the fix. */
import leven from 'leven';
import { say, type Message } from '../../model/messages/message.ts';
import type { Notes } from './notes.ts';
import { bootPrefix, preloads } from './spring/boot-starter.ts';
import type { Environment } from './spring/environment.ts';
import { uniformName } from './spring/names.ts';
import type { NacosFacts, Source } from './spring/source.ts';
import type { App } from './spring/start.ts';

const connectionSettings = ['server-addr', 'namespace', 'endpoint', 'context-path', 'username', 'password'];
const bootstrapSettings = [
  'prefix',
  'name',
  'shared-configs',
  'extension-configs',
  'ext-config',
  'shared-dataids',
  'refreshable-dataids',
];
const loadingSettings = [...connectionSettings, ...bootstrapSettings, 'group', 'file-extension', 'preference'];
/** These go to the Nacos client or to other parts of the starter, and change no value. */
const otherSettings = [
  ...[
    'enabled',
    'refresh-enabled',
    'refresh-behavior',
    'import-check',
    'health-indicator',
    'timeout',
    'encode',
    'max-retry',
  ],
  ...[
    'config-long-poll-timeout',
    'config-retry-time',
    'config-request-timeout',
    'enable-remote-sync-config',
    'cluster-name',
  ],
  ...['access-key', 'secret-key', 'ram-role-name', 'endpoint-port', 'endpoint-context-path', 'endpoint-cluster-name'],
  ...[
    'is-use-cloud-namespace-parsing',
    'is-use-endpoint-parsing-rule',
    'signature-region-id',
    'region-id',
    'kms-version',
    'key-id',
  ],
];
const itemSettings = ['data-id', 'group', 'refresh'];
const prefixes = ['spring.cloud.nacos.config', 'spring.nacos.config', bootPrefix];
const overrideFlags = ['allow-override', 'override-none', 'override-system-properties'].map(
  (name) => `spring.cloud.config.${name}`,
);

/** One spelling for all that bind alike, such as `spring.config.import.0`. */
const plain = (key: string): string => uniformName(key).replaceAll('\0', '.');
const isUnder = (key: string, prefix: string): boolean => `${key}.`.startsWith(`${plain(prefix)}.`);
const among = (names: readonly string[], name = ''): string | undefined => names.find((each) => plain(each) === name);

interface Scene {
  readonly app: App;
  readonly environment: Environment;
  readonly asked: readonly NacosFacts[];
  /** Bootstrap mode loaded configs of its own. */
  readonly locates: boolean;
}

export function noteIdleSettings(app: App, environment: Environment, asked: readonly NacosFacts[], notes: Notes): void {
  const scene = { app, environment, asked, locates: asked.some(({ loadedBy }) => loadedBy === 'bootstrap') };
  const said = new Set<string>();
  for (const source of environment.sources) {
    for (const [written, { line }] of source.properties) {
      if (!/^(spring|nacos)[._]/i.test(written) || environment.placeholders.named.has(written)) continue;
      const fix = fixFor(
        plain(source.kind === 'environment' ? written.replaceAll('_', '.') : written),
        written,
        source,
        scene,
      );
      // One note for a list, not one for each of its items.
      const id = JSON.stringify([source.name, written.replace(/\[.*/, ''), fix?.code]);
      if (!fix || said.has(id)) continue;
      said.add(id);
      const place =
        (source.nacos?.dataId ?? source.name) +
        (line === undefined || source.kind === 'application-json' ? '' : `:${line}`);
      notes.add(harmless.includes(fix.code) ? 'info' : 'warning', 'no-effect', { key: written, source: place, fix });
    }
  }
}

const harmless: readonly Message['code'][] = ['explain.fix-extension-in-name'];

function fixFor(key: string, written: string, source: Source, scene: Scene): Message | undefined {
  const { app, locates } = scene;
  const isRemote = source.kind === 'nacos';
  if (overrideFlags.some((flag) => key === plain(flag))) {
    if (scene.asked.length === 0) return undefined;
    if (!locates) return say('explain.fix-flags-need-bootstrap');
    return isRemote ? undefined : say('explain.fix-flags-in-nacos');
  }
  if (isUnder(key, 'spring.config.import')) {
    if (
      source.annotatedIn !== undefined ||
      (isRemote && (!app.release.nestedImports || source.nacos?.loadedBy !== 'import'))
    )
      return say('explain.fix-move-to-files');
    return app.starter === 'cloud' &&
      !app.release.imports &&
      scene.environment.bind(written, source)?.includes('nacos:')
      ? say('explain.fix-no-imports', { version: app.version })
      : undefined;
  }
  if (['active', 'include'].some((name) => isUnder(key, `spring.profiles.${name}`)))
    return isRemote ? say('explain.fix-move-to-files') : undefined;
  if (key === plain('spring.cloud.bootstrap.enabled'))
    return source.kind === 'file' && app.mode === 'import' && scene.environment.bindFlag(written)
      ? say('explain.fix-enable-bootstrap')
      : undefined;
  if (
    ['spring.cloud.config.import', 'spring.cloud.nacos.config.import', 'spring.cloud.nacos.import'].some((each) =>
      isUnder(key, each),
    )
  )
    return say('explain.fix-rename', { key: 'spring.config.import' });
  if (app.starter === 'cloud' && locates) {
    const name = ['namespace', 'group'].find((each) => key === `spring.cloud.nacos.${each}`);
    if (name && scene.environment.bind(`${app.prefix}.config.${name}`) === undefined)
      return say('explain.fix-rename', { key: `${app.prefix}.config.${name}` });
  }
  const prefix = prefixes.find((each) => isUnder(key, each));
  return prefix && key !== plain(prefix)
    ? fixForSetting(prefix, key.slice(plain(prefix).length + 1).split('.'), written, source, scene)
    : undefined;
}

/** `path` is the rest of the key, such as `sharedconfigs`, `0`, `dataid`. */
function fixForSetting(
  prefix: string,
  path: string[],
  written: string,
  source: Source,
  scene: Scene,
): Message | undefined {
  const { app, environment, locates, asked } = scene;
  const name = among([...loadingSettings, ...otherSettings], path[0]);
  const own = `${app.prefix}.config`;
  if (app.starter === 'unseen' && asked.length === 0) return undefined;
  if (prefix === bootPrefix && app.project.build.bootStarter) {
    const lists = /^(dataids?|extconfig)$/.test(path[0] ?? '') && source.kind !== 'nacos';
    return lists && !preloads(environment) ? say('explain.fix-preload') : undefined;
  }
  if (app.starter === 'none') {
    if (!name || !loadingSettings.includes(name)) return undefined;
    return app.project.build.bootStarter
      ? say('explain.fix-prefix', { prefix: bootPrefix })
      : say('explain.fix-add-starter');
  }
  // An app's own code often reads `nacos.config.*`, so that counts only where the real setting is absent.
  if (prefix !== own)
    return name && environment.bind(`${own}.${name}`) === undefined
      ? say('explain.fix-prefix', { prefix: own })
      : undefined;
  if (!name) return unknownSetting(path[0] ?? '', own);
  if (!loadingSettings.includes(name)) return undefined;

  const isRepeated = (): boolean =>
    environment
      .spellingsOf(written)
      .some(
        (entry) =>
          entry.source.kind !== 'nacos' &&
          entry.source.annotatedIn === undefined &&
          !entry.source.late &&
          entry.property?.value === source.properties.get(written)?.value,
      );
  if (source.kind === 'nacos' || source.annotatedIn !== undefined)
    return isRepeated() ? undefined : say('explain.fix-move-to-files');
  const imports = asked.filter(({ loadedBy }) => loadedBy === 'import');
  if (!locates) {
    if (bootstrapSettings.includes(name) || (imports.length === 0 && ['group', 'file-extension'].includes(name)))
      return app.release.imports ? say('explain.fix-import', { dataId: importFor(name, own, environment) }) : undefined;
    const isIdle = name === 'file-extension' && imports.every(({ dataId }) => dataId.includes('.'));
    return isIdle ? say('explain.fix-extension-in-name') : undefined;
  }
  if (name === 'preference') return imports.length > 0 ? undefined : say('explain.fix-flags-in-nacos');
  if (source.late && (imports.length === 0 || bootstrapSettings.includes(name)))
    return isRepeated() ? undefined : say('explain.fix-move-to-bootstrap');
  if (name === 'refreshable-dataids' && environment.listSupplier(`${own}.shared-configs`))
    return say('explain.fix-shared-configs-win');
  if (path.length < 3) return undefined;
  if (!among(itemSettings, path[2])) return say('explain.fix-item-setting');
  const item = `${own}.${name}[${path[1]}]`;
  return environment.bind(item, source) === undefined ? undefined : say('explain.fix-rename-item', { item });
}

function unknownSetting(name: string, prefix: string): Message {
  if (/^dataids?$/.test(name)) return say('explain.fix-data-id', { prefix });
  const meant =
    { refresh: 'refresh-enabled', autorefresh: 'refresh-enabled', type: 'file-extension', enable: 'enabled' }[name] ??
    [...loadingSettings, ...otherSettings].find((each) => name.length > 4 && leven(plain(each), name) <= 2);
  return typeof meant === 'string'
    ? say('explain.fix-rename', { key: `${prefix}.${meant}` })
    : say('explain.fix-unknown');
}

/** The dataId that a setting of bootstrap mode stands for. */
function importFor(name: string, prefix: string, environment: Environment): string {
  const first = (...keys: string[]): string | undefined => keys.map((key) => environment.bind(key)).find(Boolean);
  const list = `${prefix}.${name}`;
  if (/config|dataids/.test(name)) return first(`${list}[0]`, `${list}[0].data-id`, list)?.split(',')[0] ?? 'DATA_ID';
  const stem = first(`${prefix}.prefix`, `${prefix}.name`, 'spring.application.name') ?? 'NAME';
  return `${stem}.${first(`${prefix}.file-extension`) ?? 'properties'}`;
}
