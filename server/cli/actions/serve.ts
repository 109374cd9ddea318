import type { Server } from '../../index.ts';
import { polarisOffsets } from '../../wire/polaris.ts';
import type { ServerSettings } from '../options.ts';
import { type OutputFlags, report } from '../output.ts';
import { hostServer } from './host-server.ts';

export function serve(settings: ServerSettings, output: OutputFlags): Promise<void> {
  return hostServer(settings, (server) => reportStart(output, server, settings));
}

function describePolaris(port: number): string {
  return `config on port ${port + polarisOffsets.config}, naming on ${port + polarisOffsets.naming}, HTTP on ${port}`;
}

/** Scripts wait for the word "ready", so it appears only when there is no `problem` with the Nacos ports. */
export function reportStart(output: OutputFlags, server: Server, { dataDir }: ServerSettings, problem?: string): void {
  const { address, port, grpcPort, consolePort, sofaPort, polarisPort } = server;
  const consoleLink = server.createConsoleLink();
  const status = problem === undefined ? 'ready' : 'console-only';
  report(
    output,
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
    },
    () =>
      [
        problem === undefined
          ? `Confdesk is ready on ${address} (gRPC on ${grpcPort})`
          : `Only the console is running. ${problem}`,
        `  Console  ${consoleLink}`,
        ...(polarisPort === undefined ? [] : [`  Polaris  ${describePolaris(polarisPort)}`]),
        ...(sofaPort === undefined ? [] : [`  SOFA     admin API on port ${sofaPort}`]),
        `  Data     ${dataDir ?? 'in memory, gone when the server stops'}`,
      ].join('\n'),
  );
}
