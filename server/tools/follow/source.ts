import type { NacosHttpOptions } from '../../client/nacos-http.ts';
import { cleanAddress, parseServerAddresses } from '../../client/server-address.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { SavedRemotes } from '../remotes/saved-remotes.ts';

/** From `NACOS_USERNAME` and `NACOS_PASSWORD`. */
export interface AmbientLogin {
  readonly username?: string;
  readonly password?: string;
}

/** The server behind a name, and how to log in to it. */
export interface Source {
  readonly remote: string;
  readonly address: string;
  options(): Promise<NacosHttpOptions>;
}

/** `given` is a saved remote's name or address, or any other address. */
export function sourceOf(saved: SavedRemotes, given: string, login: AmbientLogin): Source {
  const remotes = saved.list();
  const known = remotes.find(({ name }) => name === given) ?? remotes.find(({ address }) => address === given);
  if (known)
    return {
      remote: known.name,
      address: known.address,
      options: () => savedOptions(saved, known.name, known.address, login),
    };
  // A misspelt name must not be taken for a host and sent a password.
  if (!/:(\d|\/\/)/.test(given))
    throw new ConfdeskError('not-found', say('remotes.unknown', { name: given }), { remote: given });
  const address = cleanAddress(given);
  parseServerAddresses(address);
  return { remote: address, address, options: () => Promise.resolve({ serverAddr: address, ...login }) };
}

export function sharesNode(address: string, other: string): boolean {
  const nodesOf = (list: string): string[] =>
    parseServerAddresses(list).map(({ name, contextPath }) => name + contextPath);
  return nodesOf(address).some((node) => nodesOf(other).includes(node));
}

async function savedOptions(
  saved: SavedRemotes,
  name: string,
  serverAddr: string,
  login: AmbientLogin,
): Promise<NacosHttpOptions> {
  try {
    return await saved.clientOptions(name);
  } catch (error) {
    const { username, ca, proxy } = saved.get(name);
    const lacksPassword = error instanceof ConfdeskError && error.facts.needsPassword === true;
    // A password that stands beside another user's name is not this remote's.
    if (!lacksPassword || !login.password || (login.username ?? username) !== username) throw error;
    return { serverAddr, username, password: login.password, ca, proxy };
  }
}
