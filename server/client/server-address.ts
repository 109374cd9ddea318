import { ConfdeskError } from '../model/errors.ts';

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
    throw new ConfdeskError('invalid', 'A server address takes no user name or password. Give them separately.');
  }
  if (!url?.hostname || url.port === '0' || (hasScheme && !/^https?:$/.test(url.protocol))) {
    throw new ConfdeskError(
      'invalid',
      `"${text}" is not a server address. Write it as HOST:PORT or as an http(s) URL.`,
    );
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
  if (entries.length === 0) throw new ConfdeskError('invalid', 'Give a server address, such as 127.0.0.1:8848.');
  return entries.map((entry) => parseServerAddress(entry, defaults));
}
