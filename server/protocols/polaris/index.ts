import type { Collection } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../net/ports.ts';
import type { ProtocolChoice, ProtocolDescriptor } from '../descriptor.ts';
import type { Service } from './service.ts';

/** From the HTTP port, as on a Polaris server. */
export const polarisOffsets = { http: 0, naming: 1, config: 3 } as const;

const choices = (core: Core): Collection<ProtocolChoice> => core.collection('protocols');

/** It has no authentication, so sharing never opens its ports beyond loopback. */
export const polaris = {
  id: 'polaris',
  label: 'Polaris',
  option: 'polarisPort',
  flag: { name: 'polaris', help: 'also serve Polaris config clients; gRPC is 1 and 3 above the port' },
  defaultPort: 8090,
  highestPort: 65_535 - polarisOffsets.config,
  ports(core: Core): PortSpec[] {
    let shared: Service | undefined;
    const service = (): Promise<Service> =>
      import('./service.ts').then(({ Service }) => (shared ??= new Service(core)));
    const http: PortSpec['createServer'] = async () => (await import('./http.ts')).createPolarisHttp(await service());
    const grpc: PortSpec['createServer'] = async () => (await import('./grpc.ts')).createPolarisGrpc(await service());
    return [
      { name: 'http', offset: polarisOffsets.http, createServer: http },
      { name: 'naming', offset: polarisOffsets.naming, createServer: grpc },
      { name: 'config', offset: polarisOffsets.config, createServer: grpc },
    ];
  },
  describePorts: (port: number): string =>
    `config on port ${port + polarisOffsets.config}, naming on ${port + polarisOffsets.naming}, HTTP on ${port}`,
  setting: {
    load: (core: Core): ProtocolChoice | undefined => choices(core).get('polaris'),
    save: (core: Core, choice: ProtocolChoice): Promise<unknown> => choices(core).update('polaris', () => choice),
  },
  curlArguments: async (...request) => (await import('./curl.ts')).curlArguments(...request),
} as const satisfies ProtocolDescriptor;
