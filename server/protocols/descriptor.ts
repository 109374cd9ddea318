import type { Client } from '../core/clients/client.ts';
import type { Core } from '../core/index.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import type { PortSpec } from '../net/ports.ts';

/** What the user chose for a protocol in the console. */
export interface ProtocolChoice {
  readonly enabled: boolean;
  readonly port: number;
}

/**
 * All that `startServer`, the command line and Settings know of a protocol. Every command loads the descriptors, so
 * they import their servers only inside the functions that need them.
 */
export interface ProtocolDescriptor {
  /** Its name in the console's API. Its clients' `protocol` is this, or this with a transport, as in `nacos-grpc`. */
  readonly id: string;
  readonly label: string;
  /** The `startServer` option that gives its base port, and the property of the `Server` that reports it. */
  readonly option: string;
  /** The command-line flag for that option, without its dashes. */
  readonly flag: { readonly name: string; readonly help: string };
  readonly defaultPort: number;
  /** The highest base port that leaves room for its other ports. */
  readonly highestPort: number;
  ports(core: Core): PortSpec[];
  /** The ports in words, for the start-up banner. */
  describePorts(basePort: number): string;
  /** Keeps the choice for later starts. Without it, a choice lasts until the server stops. */
  readonly setting?: {
    load(core: Core): ProtocolChoice | undefined;
    save(core: Core, choice: ProtocolChoice): Promise<unknown>;
  };
  /** The arguments with which curl repeats a traced request, if it can. */
  curlArguments?(address: string, client: Client, exchange: Exchange): Promise<string[] | undefined>;
}
