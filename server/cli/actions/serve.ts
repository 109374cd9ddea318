import type { Server } from '../../index.ts';
import { polarisOffsets } from '../../wire/polaris.ts';
import type { ServerSettings } from '../options.ts';
import { type OutputFlags, report } from '../output.ts';
import { describeSharing, prepareSharing, type SharingFlags } from '../sharing.ts';
import { hostServer } from './host-server.ts';

export function serve(settings: ServerSettings, flags: OutputFlags & SharingFlags): Promise<void> {
  return hostServer(settings, (server) => reportStart(flags, server, settings));
}

function describePolaris(port: number): string {
  return `config on port ${port + polarisOffsets.config}, naming on ${port + polarisOffsets.naming}, HTTP on ${port}`;
}

/** Scripts wait for the word "ready", so it appears only when there is no `problem` with the Nacos ports. */
export async function reportStart(
  flags: OutputFlags & SharingFlags,
  server: Server,
  { dataDir }: ServerSettings,
  problem?: string,
): Promise<void> {
  const sharing = await prepareSharing(server, flags);
  const { address, port, grpcPort, consolePort, sofaPort, polarisPort } = server;
  const consoleLink = server.createConsoleLink();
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
      sofaPort,
      polarisPort,
      consoleLink,
      dataDir: dataDir ?? null,
      sharing,
    },
    () =>
      [
        problem === undefined
          ? `Confdesk is ready on ${address} (gRPC on ${grpcPort})`
          : `Only the console is running. ${problem}`,
        `  Console  ${consoleLink}`,
        ...(polarisPort === undefined ? [] : [`  Polaris  ${describePolaris(polarisPort)}`]),
        ...(sofaPort === undefined ? [] : [`  SOFA     admin API on port ${sofaPort}`]),
        ...(sharing ? describeSharing(sharing) : []),
        `  Data     ${dataDir ?? 'in memory, gone when the server stops'}`,
      ].join('\n'),
  );
}
