import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../net/ports.ts';
import { polarisOffsets } from '../../wire/polaris.ts';
import type { Service } from './service.ts';

/** All else in this folder loads when the ports first open. */
export function polarisPorts(core: Core): PortSpec[] {
  let loading: Promise<Service> | undefined;
  const service = (): Promise<Service> => (loading ??= import('./service.ts').then(({ Service }) => new Service(core)));
  const http: PortSpec['createServer'] = async () => (await import('./http.ts')).createPolarisHttp(await service());
  const grpc: PortSpec['createServer'] = async () => (await import('./grpc.ts')).createPolarisGrpc(await service());
  return [
    { name: 'http', offset: polarisOffsets.http, createServer: http },
    { name: 'naming', offset: polarisOffsets.naming, createServer: grpc },
    { name: 'config', offset: polarisOffsets.config, createServer: grpc },
  ];
}
