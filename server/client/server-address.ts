import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

export const defaultServerPort = 8848;

export interface ServerAddress {
  readonly secure: boolean;
  /** An IPv6 address has no brackets. */
  readonly host: string;
  readonly port: number;
  /** Such as `/nacos`; empty for the root. */
  readonly contextPath: string;
  /** `host:port`, for messages. */
  readonly name: string;
}

export interface AddressDefaults {
  readonly port?: number;
  readonly contextPath?: string;
}

/** Reads `host`, `host:port` or a URL, whose path is then the context path. */
export function parseServerAddress(text: string, defaults: AddressDefaults = {}): ServerAddress {
  const hasScheme = text.includes('://');
  // Under a scheme that has no default port, `:80` is not dropped.
  const url = URL.parse(hasScheme ? text : `nacos://${text}`);
  if (url && (url.username || url.password)) {
    throw new ConfdeskError('invalid', say('remotes.address-with-login'));
  }
  if (!url?.hostname || url.port === '0' || (hasScheme && !/^https?:$/.test(url.protocol))) {
    throw new ConfdeskError('invalid', say('remotes.address-invalid', { text }));
  }
  const secure = url.protocol === 'https:';
  const schemePort = secure ? 443 : 80;
  const port = Number(url.port || (hasScheme ? schemePort : (defaults.port ?? defaultServerPort)));
  const path = url.pathname.length > 1 ? url.pathname : (defaults.contextPath ?? 'nacos');
  return {
    secure,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    contextPath: `/${path}`.replace(/^\/+/, '/').replace(/\/+$/, ''),
    name: `${url.hostname}:${port}`,
  };
}

/** Reads an SDK's `serverAddr`, or an address server's lines. */
export function parseServerAddresses(text: string, defaults?: AddressDefaults): ServerAddress[] {
  const entries = entriesOf(cleanAddress(text));
  if (entries.length === 0) throw new ConfdeskError('invalid', say('remotes.address-missing'));
  return entries.map((entry) => parseServerAddress(entry, defaults));
}

const entriesOf = (text: string): string[] => text.split(/[,;\s]+/).filter(Boolean);

/** Turns a link copied from Nacos's console into an address. Its query can carry a token, so that goes too. */
export function cleanAddress(text: string): string {
  return text
    .trim()
    .replace(/[?#].*?(?=[,;\s]+https?:\/\/|$)/gs, '')
    .replace(/\/(index|login)\.html(?=[,;\s]|$)/g, '/');
}

/** The same servers with no context path, which is spelled `//`. Undefined if the address names a path. */
export function atRoot(text: string): string | undefined {
  const servers = parseServerAddresses(text, { contextPath: '' });
  if (servers.some(({ contextPath }) => contextPath !== '') || /[^:]\/\//.test(cleanAddress(text))) return undefined;
  return servers.map(({ secure, name }) => `${secure ? 'https' : 'http'}://${name}//`).join(',');
}

/** Whether two addresses have a server in common. One without a context path is also found under the default path. */
export function shareAServer(first: string, second: string): boolean {
  const nodesOf = (text: string): string[] =>
    parseServerAddresses(text).map(
      ({ name, contextPath }) => name.toLowerCase().replace(/^localhost:/, '127.0.0.1:') + (contextPath || '/nacos'),
    );
  return nodesOf(first).some((node) => nodesOf(second).includes(node));
}
