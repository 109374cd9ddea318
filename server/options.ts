import { isIP } from 'node:net';
import { isLoopback } from './core/access/access.ts';
import { trustableRange } from './core/access/trusted-networks.ts';
import { ConfdeskError, type Log } from './model/errors.ts';
import { inEnglish } from './model/messages/message.ts';
import { optionalProtocols, protocolsById, type OptionalPorts } from './protocols/index.ts';

const consolePortOffset = 2000;
const highestPort = 65_535;

/** Encrypts with a key that the operating system keeps. Either call fails if the user denies access. */
export interface Secrets {
  encrypt(text: string): Promise<Buffer>;
  decrypt(data: Buffer): Promise<string>;
}

export interface ServerOptions extends Partial<OptionalPorts> {
  /** Where configs are stored. Without it they live in memory. */
  readonly dataDir?: string;
  /** Keeps the data in a database, as `mysql://user:password@host:port/database`. By default, as chosen in Settings; `false` ignores that. */
  readonly mysql?: string | false;
  /** `127.0.0.1` by default. Any address beyond loopback, or `0.0.0.0`, turns sharing on as well. */
  readonly host?: string;
  /** Private ranges, such as `172.17.0.0/16`, whose peers need no account. The ports open on this machine's addresses in them. */
  readonly trust?: readonly string[];
  /** Further names by which requests may address the server, for this run. */
  readonly allowHosts?: readonly string[];
  /** Further prefixes beside `/nacos`, for this run; `/` is none. */
  readonly contextPaths?: readonly string[];
  /** The Nacos HTTP port; gRPC takes this plus 1000. Free ports by default. */
  readonly port?: number;
  /** In place of `port`: used only until the user chooses a port in Settings. */
  readonly defaultPort?: number;
  /** `port` plus 2000 by default. */
  readonly consolePort?: number;
  /** Serves SOFARegistry's admin API here, and its clients 12 and 15 below; 0 takes free ports. Off by default. */
  readonly sofaPort?: number;
  /** Serves Polaris clients on this port, plus 1 and plus 3; 0 takes free ones. By default, as chosen in Settings. */
  readonly polarisPort?: number;
  /** A zip or folder to load at start. It never replaces a config that was changed since. */
  readonly seed?: string;
  /** Where the seed goes; `public` by default. */
  readonly seedNamespace?: string;
  /** A saved remote, or an address, to follow for this run. The login is `NACOS_USERNAME` and `NACOS_PASSWORD`. */
  readonly follow?: string;
  /** Limits following to these namespaces; all by default. */
  readonly followNamespaces?: readonly string[];
  /** With `keep-console`, a taken protocol port is shown in the console instead of failing the start. */
  readonly onPortTaken?: 'fail' | 'keep-console';
  /** Receives problems that fail no call. They go to standard error by default. */
  readonly log?: (line: string) => void;
  /** Without it, passwords of remote servers are not stored. */
  readonly secrets?: Secrets;
  /** The folder under which SDKs keep their files by default; the user's home unless given. */
  readonly sdkHome?: string;
  /** The built console, for a server that runs from source. */
  readonly rendererDir?: string;
}

interface CheckedOptions {
  /** A loopback address. */
  readonly host: string;
  readonly sharedHost: string | undefined;
  readonly port: number;
  readonly consolePort: number;
  readonly log: Log;
}

export function checkOptions(options: ServerOptions): CheckedOptions {
  const { port = options.defaultPort ?? 0, log = console.error } = options;
  const host = options.host === undefined || options.host === 'localhost' ? '127.0.0.1' : options.host;
  if (isIP(host) === 0) {
    throw new ConfdeskError(
      'invalid',
      inEnglish(`The host must be an IP address such as 127.0.0.1 or 0.0.0.0, not ${host}.`),
      {
        host,
      },
    );
  }
  options.trust?.forEach(trustableRange);
  checkPort(
    'port',
    port,
    options.consolePort === undefined ? highestPort - consolePortOffset : protocolsById.nacos.highestPort,
  );
  const consolePort = options.consolePort ?? (port === 0 ? 0 : port + consolePortOffset);
  checkPort('console port', consolePort, highestPort);
  for (const protocol of optionalProtocols)
    checkPort(`${protocol.label} port`, options[protocol.option] ?? 0, protocol.highestPort);
  return {
    host: isLoopback(host) ? host : '127.0.0.1',
    sharedHost: isLoopback(host) ? undefined : host,
    port,
    consolePort,
    log(message, error) {
      // An expected failure is told in its sentence, and a surprise in full.
      const detail = error instanceof ConfdeskError ? error.message : error instanceof Error ? error.stack : undefined;
      log(detail ? `${message} ${detail}` : message);
    },
  };
}

function checkPort(field: string, port: number, max: number): void {
  if (!Number.isInteger(port) || port < 0 || port > max) {
    throw new ConfdeskError('invalid', inEnglish(`The ${field} must be a whole number from 0 to ${max}.`), { field });
  }
}
