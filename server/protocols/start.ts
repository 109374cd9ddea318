import type { Core } from '../core/index.ts';
import { Ports } from '../net/ports.ts';
import { protocols, type PortOption, type ProtocolPorts } from './index.ts';

/** The base ports that options or flags asked for. */
export type AskedPorts = Readonly<Partial<Record<PortOption, number>>>;

/** Every protocol's ports, still closed. `host` is a loopback address; only sharing opens ports beyond it. */
export function createProtocolPorts(core: Core, host: string, asked: AskedPorts): ProtocolPorts {
  const entries = protocols.map((protocol) => {
    const port = asked[protocol.option] ?? protocol.setting?.load(core)?.port ?? protocol.defaultPort;
    return [protocol.id, new Ports(protocol.ports(core), host, port, core.changes)];
  });
  return Object.fromEntries(entries) as ProtocolPorts;
}

/** Opens the protocols that were asked for, and then those that the user left on in Settings. */
export async function startProtocols(
  core: Core,
  ports: ProtocolPorts,
  asked: AskedPorts,
  mayFail: boolean,
): Promise<void> {
  const wasAsked = protocols.filter(({ option }) => asked[option] !== undefined);
  const leftOn = protocols.filter((one) => !wasAsked.includes(one) && one.setting?.load(core)?.enabled);
  for (const protocol of [...wasAsked, ...leftOn]) {
    await ports[protocol.id].start().catch((error: unknown) => {
      // A saved choice never fails the start: that would lock the user out of Settings, where it is turned off.
      if (wasAsked.includes(protocol) && !mayFail) throw error;
      // The host reports a failure of Nacos's ports itself.
      if (protocol.id !== 'nacos') core.log(`${protocol.label} is off.`, error);
    });
  }
}
