/** The folder `<env>_nacos` in which a Java client keeps the configs of one server and namespace. */
import { createHash } from 'node:crypto';
import type { Traits } from './versions.ts';

export const envSuffix = '_nacos';
export const sharedEnv = 'config_rpc_client';
export const maxEnvLength = 50;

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
  return env.slice(0, maxEnvLength) + createHash('md5').update(env).digest('hex');
}

/** `tenant` is the namespace as it stands in paths. */
export function javaEnv(traits: Traits, serverAddr: string, tenant: string): string {
  if (traits.env === 'shared') return sharedEnv;
  const addresses = addressPart(serverAddr);
  const parts = traits.env === 'namespace-last' ? ['fixed', addresses, tenant] : ['fixed', tenant, addresses];
  const env = (traits.env === 'config-prefix' ? 'Config-' : '') + parts.filter((part) => part !== '').join('-');
  return traits.shortensEnv ? shortenEnv(env) : env;
}
