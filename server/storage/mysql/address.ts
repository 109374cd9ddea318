import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

/** `unverified` encrypts but accepts any certificate. So does `if-offered`, unless the server has no TLS. */
export type Tls = 'off' | 'if-offered' | 'verified' | 'unverified';

export interface DatabaseAddress {
  readonly host: string;
  readonly port: number;
  readonly user: string;
  readonly password: string;
  readonly database: string;
  readonly tls: Tls;
  readonly caFile: string | undefined;
  /** `host:port/database`: all that a log or a page may show. */
  readonly label: string;
}

/** The values of `ssl-mode` mean what they do to the `mysql` program. */
const sslModes = new Map<string, Tls>([
  ['disabled', 'off'],
  ['preferred', 'if-offered'],
  ['required', 'unverified'],
  ['verify_identity', 'verified'],
]);

/** Errors never quote the URL, which holds the password. An unknown option is refused, as it may be asking for TLS. */
export function parseDatabaseUrl(text: string): DatabaseAddress {
  const malformed = new ConfdeskError('invalid', say('storage.mysql.bad-url'), { field: 'mysql' });
  if (!URL.canParse(text)) throw malformed;
  const url = new URL(text);
  if (url.protocol !== 'mysql:' || url.hostname === '' || url.hash !== '' || !/^\/[^/@]+$/.test(url.pathname)) {
    throw malformed;
  }
  const decode = (part: string): string => {
    try {
      return decodeURIComponent(part);
    } catch {
      throw malformed;
    }
  };
  const { 'ssl-mode': mode, 'ssl-ca': caFile, ...unknown } = Object.fromEntries(url.searchParams);
  const tls = sslModes.get(mode?.toLowerCase() ?? (caFile === undefined ? 'preferred' : 'verify_identity'));
  if (!tls || Object.keys(unknown).length > 0) {
    throw new ConfdeskError('invalid', say('storage.mysql.bad-option'), { field: 'mysql' });
  }
  const [port, database] = [Number(url.port || 3306), decode(url.pathname.slice(1))];
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    user: decode(url.username),
    password: decode(url.password),
    database,
    tls,
    caFile,
    label: `${url.hostname}:${port}/${database}`,
  };
}
