/** The folder `<env>_nacos` in which a Java client keeps the configs of one server and namespace. */
import { md5Of } from '../../runtime/md5.ts';
import { erasOf, type Era, type Traits } from './versions.ts';

/** What an app that names no server uses. */
export const defaultServerAddr = '127.0.0.1:8848';
export const envSuffix = '_nacos';
const sharedEnv = 'config_rpc_client';
const maxEnvLength = 50;

/** No sorting and no DNS: `localhost` and `127.0.0.1` are different folders. */
function addressPart(serverAddr: string): string {
  return serverAddr
    .split(/[,;]/)
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '')
    .map((entry) => (entry.includes(':') ? entry.replace(/^https?:\/\//, '') : `${entry}:8848`))
    .map((entry) => entry.replaceAll(/[:/]/g, '_'))
    .join('-');
}

export function shortenEnv(env: string): string {
  if (env.length <= maxEnvLength) return env;
  return env.slice(0, maxEnvLength) + md5Of(env);
}

/** `tenant` is the namespace as it stands in paths. */
export function javaEnv(traits: Traits, serverAddr: string, tenant: string): string {
  if (traits.env === 'shared') return sharedEnv;
  const addresses = addressPart(serverAddr);
  const parts = traits.env === 'namespace-last' ? ['fixed', addresses, tenant] : ['fixed', tenant, addresses];
  const env = (traits.env === 'config-prefix' ? 'Config-' : '') + parts.filter((part) => part !== '').join('-');
  return traits.shortensEnv ? shortenEnv(env) : env;
}

export interface EnvOrigin {
  /** The versions that use this folder for this tenant. None does if the tenant is in the wrong folder. */
  readonly eras: readonly Era[];
  /** Absent if the name does not tell. */
  readonly serverAddr: string | undefined;
}

function addressIn(traits: Traits, env: string, tenant: string): string | undefined {
  const [before = '', after = ''] = javaEnv({ ...traits, shortensEnv: false }, '\0:', tenant).split('\0_');
  const part = env.slice(before.length, env.length - after.length);
  const entries = part.split(/(?<=_\d+)-/).map((entry) => entry.replace(/_(\d+)$/, ':$1'));
  // A host may hold dashes, but a word before an IP address or `localhost` is a namespace.
  const areAddresses = entries.every((entry) => /:\d+$/.test(entry) && !/-(localhost|[\d.]{7,}):/.test(entry));
  return areAddresses ? entries.join(',') : undefined;
}

/** Works back from a folder's name. A shortened name gives up its address only if that is among `knownServers`. */
export function readJavaEnv(env: string, tenant: string, knownServers: readonly string[]): EnvOrigin {
  const possible = erasOf('java').filter((era) => tenant !== '' || era.blankNamespace === '');
  if (env === sharedEnv) return { eras: possible.filter((era) => era.env === 'shared'), serverAddr: undefined };
  if (!/^(Config-)?fixed-/.test(env)) {
    // Named after an endpoint or by the `serverName` property.
    const scheme = env.startsWith('Config-custom-') ? 'config-prefix' : env.startsWith('custom-') && 'namespace-first';
    return {
      eras: possible.filter((era) => (scheme ? era.env === scheme : era.env !== 'shared')),
      serverAddr: undefined,
    };
  }

  const addresses = [...possible.flatMap((era) => addressIn(era, env, tenant) ?? []), ...knownServers];
  for (const serverAddr of addresses) {
    const eras = possible.filter((era) => javaEnv(era, serverAddr, tenant) === env);
    if (eras.length > 0) return { eras, serverAddr };
  }
  const isShortened = /^.{50}[\da-f]{32}$/.test(env);
  const startOf = (era: Era): string => javaEnv({ ...era, shortensEnv: false }, '', tenant).slice(0, maxEnvLength);
  return {
    eras: possible.filter((era) => isShortened && era.shortensEnv && env.startsWith(startOf(era))),
    serverAddr: undefined,
  };
}

/** Equal for `serverAddr` settings that name the same servers, with `localhost` taken as `127.0.0.1`. */
export const serverIdOf = (serverAddr: string): string => addressPart(serverAddr).replaceAll('localhost', '127.0.0.1');

/** One id for each server that a `serverAddr` setting lists. */
export const serverIdsOf = (serverAddr: string): string[] => serverAddr.split(/[,;]/).map(serverIdOf).filter(Boolean);
