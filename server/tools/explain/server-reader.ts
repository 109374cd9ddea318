import { ConfigClient } from '../../client/config-client.ts';
import type { Credentials } from '../../client/login.ts';
import { parseServerAddresses } from '../../client/server-address.ts';
import { isLoopback } from '../../core/access/access.ts';
import { tenantOf, type ConfigKey } from '../../model/config-key.ts';
import type { ConfigServer } from './spring/nacos-configs.ts';
import type { Connection } from './spring/nacos-settings.ts';

export interface ServerChoice extends Credentials {
  readonly serverAddr: string;
  /** The user named this server. Otherwise it is the local Confdesk, and a project's loopback address comes first. */
  readonly isChosen: boolean;
}

/**
 * Reads configs over the network. A project's files are not trusted to name a server: only an address on loopback is
 * taken from them, and the project's login goes to no server but the one that it names.
 */
export class ServerReader implements ConfigServer {
  private client: ConfigClient | undefined;

  constructor(private readonly choice: ServerChoice) {
    parseServerAddresses(choice.serverAddr);
  }

  nameFor({ serverAddr, endpoint }: Connection): string {
    return !this.choice.isChosen && endpoint === '' && isOnLoopback(serverAddr) ? serverAddr : this.choice.serverAddr;
  }

  read(connection: Connection, { namespace, group, dataId }: ConfigKey): Promise<{ content: string } | undefined> {
    const serverAddr = this.nameFor(connection);
    const isOwn = serverAddr === connection.serverAddr;
    const { username, password } = isOwn && this.choice.username === undefined ? connection : this.choice;
    this.client ??= new ConfigClient({
      serverAddr,
      protocol: 'http',
      appName: 'confdesk',
      namespace: tenantOf(namespace),
      contextPath: (isOwn && connection.contextPath) || undefined,
      username: username || undefined,
      password,
      maxRetry: 0,
    });
    return this.client.read({ group, dataId });
  }

  close(): void {
    this.client?.close();
  }
}

function isOnLoopback(serverAddr: string): boolean {
  try {
    return parseServerAddresses(serverAddr).every(({ host }) => host === 'localhost' || isLoopback(host));
  } catch {
    // Such as a placeholder that nothing resolves.
    return false;
  }
}
