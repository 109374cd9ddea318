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
  const entries = text.split(/[,;\s]+/).filter(Boolean);
  if (entries.length === 0) throw new ConfdeskError('invalid', say('remotes.address-missing'));
  return entries.map((entry) => parseServerAddress(entry, defaults));
}
