import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../net/ports.ts';
import { grpcPortOffset } from '../../wire/nacos-ports.ts';
import type { ProtocolChoice, ProtocolDescriptor } from '../descriptor.ts';

/** Holds the base port that the user chose in Settings. */
export const chosenPortsCollection = 'chosen-ports';
const defaultPort = 8848;

export const nacos = {
  id: 'nacos',
  label: 'Nacos',
  option: 'port',
  flag: {
    name: 'port',
    help: `the Nacos port; gRPC is ${grpcPortOffset} above it; 0 picks free ports (default: as in Settings, at first ${defaultPort})`,
  },
  defaultPort,
  highestPort: 65_535 - grpcPortOffset,
  ports(core: Core): PortSpec[] {
    const port = (name: 'http' | 'grpc', offset: number): PortSpec => ({
      name,
      offset,
      createServer: async (shared) => (await import('./servers.ts')).createNacosServer(name, core, shared),
    });
    return [port('http', 0), port('grpc', grpcPortOffset)];
  },
  describePorts: (port: number): string => `gRPC on ${port + grpcPortOffset}`,
  setting: {
    load(core: Core): ProtocolChoice | undefined {
      const port = core.collection<number>(chosenPortsCollection).get('nacos');
      return port === undefined ? undefined : { enabled: true, port };
    },
    save: (core: Core, { port }: ProtocolChoice): Promise<unknown> =>
      core.collection<number>(chosenPortsCollection).update('nacos', () => port),
  },
  curlArguments: async (...request) => (await import('./curl.ts')).curlArguments(...request),
} as const satisfies ProtocolDescriptor;
