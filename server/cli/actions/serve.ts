import type { Server, ServerOptions } from '../../index.ts';
import { wordsOf, type Message } from '../../model/messages/message.ts';
import { optionalPorts, optionalProtocols, protocolsById } from '../../protocols/index.ts';
import type { ServerSettings } from '../options.ts';
import { type OutputFlags, report } from '../output.ts';
import { describeSharing, describeTrust, prepareSharing, trustAtStart, type SharingFlags } from '../sharing.ts';
import { describeFollowing, followingAtStart } from './following.ts';
import { hostServer } from './host-server.ts';

export function serve(
  settings: ServerSettings & Pick<ServerOptions, 'mysql'>,
  flags: OutputFlags & SharingFlags,
): Promise<void> {
  return hostServer(settings, (server) => reportStart(flags, server, settings));
}

function describeOptionalProtocols(server: Server): string[] {
  return optionalProtocols.flatMap(({ label, option, describePorts }) => {
    const port = server[option];
    return port === undefined ? [] : `  ${label.padEnd(8)} ${describePorts(port)}`;
  });
}

/** Scripts wait for the word "ready", so it appears only when there is no `failure` of the Nacos ports. */
export async function reportStart(
  flags: OutputFlags & SharingFlags,
  server: Server,
  { dataDir }: ServerSettings,
  failure?: Message,
): Promise<void> {
  const sharing = await prepareSharing(server, flags);
  const trust = await trustAtStart(server);
  const following = await followingAtStart(server);
  const { address, port, grpcPort, consolePort } = server;
  const { database } = server.core.storageStatus();
  const consoleLink = server.createConsoleLink();
  const problem = failure && wordsOf(failure);
  const status = problem === undefined ? 'ready' : 'console-only';
  report(
    flags,
    {
      status,
      problem,
      address,
      port,
      grpcPort,
      consolePort,
      ...optionalPorts(({ option }) => server[option]),
      consoleLink,
      dataDir: dataDir ?? null,
      database,
      sharing,
      trust,
      following,
    },
    () =>
      [
        problem === undefined
          ? `Confdesk is ready on ${address} (${protocolsById.nacos.describePorts(port)})`
          : `Only the console is running. ${problem}`,
        `  Console  ${consoleLink}`,
        ...describeOptionalProtocols(server),
        ...(following ? describeFollowing(following) : []),
        ...(sharing ? describeSharing(sharing) : []),
        ...(trust ? [describeTrust(trust)] : []),
        `  Data     ${database ? `MySQL at ${database}` : (dataDir ?? 'in memory, gone when the server stops')}`,
      ].join('\n'),
  );
}
