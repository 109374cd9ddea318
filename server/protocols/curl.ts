import { quote } from 'shlex';
import type { Client } from '../core/clients/client.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import { protocols, type ProtocolPorts } from './index.ts';

/**
 * A POSIX shell command that repeats a traced request. It is built from the key alone, never from the request's own
 * text, so no credential can get into it. Writes have none: their content is not traced.
 */
export async function curlFor(ports: ProtocolPorts, client: Client, exchange: Exchange): Promise<string | undefined> {
  const protocol = protocols.find(({ id }) => id === client.identity.protocol.split('-')[0]);
  const request = await protocol?.curlArguments?.(ports[protocol.id].address, client, exchange);
  return request && ['curl', '-isg', '--noproxy', '*', ...request].map(quote).join(' ');
}
