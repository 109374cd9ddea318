/** What it takes for apps to reach this server at the addresses that they name. No name is looked up or allowed. */
import { isIP } from 'node:net';
import { parseServerAddresses, type ServerAddress } from '../../client/server-address.ts';
import type { Access } from '../../core/access/access.ts';
import { isLoopback } from '../../core/access/addresses.ts';
import { contextPathOf } from '../../core/access/context-paths.ts';
import { systemHostsFile } from '../../core/access/hosts-file.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { NamedServer } from './apps.ts';
import type { Advice } from './model.ts';

/** The addresses that can lead to this machine, and as they are written those that cannot. */
export interface Expected {
  readonly local: readonly ServerAddress[];
  readonly foreign: readonly string[];
}

export function sortAddresses(servers: readonly NamedServer[]): Expected {
  const [local, foreign] = [[] as ServerAddress[], new Set<string>()];
  for (const server of servers) {
    // A client tries each address of a list, so one is enough.
    const address = addressesOf(server).find(canBeHere);
    if (address) local.push(address);
    else foreign.add(server.written);
  }
  return { local, foreign: [...foreign] };
}

function addressesOf({ written, contextPath, isEndpoint }: NamedServer): ServerAddress[] {
  if (isEndpoint || /\$\{|@/.test(written)) return [];
  try {
    const addresses = parseServerAddresses(written, { contextPath });
    return addresses.map((address) => ({ ...address, contextPath: contextPathOf(address.contextPath) }));
  } catch (error) {
    if (error instanceof ConfdeskError) return [];
    throw error;
  }
}

function canBeHere({ secure, host }: ServerAddress): boolean {
  return !secure && (isIP(host) === 0 ? /^\w[\w.-]*$/.test(host) : isLoopback(host));
}

/** The port that most apps name. Of several, `current` is preferred. */
export function portWanted({ local }: Expected, current: number): number {
  const uses = (port: number): number => local.filter((address) => address.port === port).length;
  const ports = new Set([current, ...local.map(({ port }) => port)]);
  return [...ports].reduce((best, port) => (uses(port) > uses(best) ? port : best));
}

export function contextPathsWanted({ local }: Expected, access: Access): string[] {
  return [...new Set(local.map(({ contextPath }) => contextPath))].filter((path) => !access.contextPaths.serves(path));
}

/** `port` is the one that will be served. */
export function adviceOn({ local, foreign }: Expected, access: Access, port: number): Advice[] {
  const advice: Advice[] = [];
  const names = [...new Set(local.map(({ host }) => host))].filter(
    (host) => !isIP(host) && !access.isHostAllowed(host),
  );
  if (names.length > 0) {
    const text = say('setup.hosts-line', { names: names.join(', '), file: systemHostsFile() });
    advice.push({ text, line: `127.0.0.1 ${names.join(' ')}` });
  }
  const astray = new Set([...foreign, ...local.flatMap((address) => (address.port === port ? [] : address.name))]);
  if (astray.size > 0) {
    const here = `127.0.0.1:${port}`;
    advice.push({
      text: say('setup.other-address', { addresses: [...astray].join(', '), here }),
      line: ['config', 'discovery'].map((part) => `--spring.cloud.nacos.${part}.server-addr=${here}`).join(' '),
    });
  }
  return advice;
}
