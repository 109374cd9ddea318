import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../ports.ts';
import { grpcPortOffset } from '../../wire/nacos-payload.ts';
import { createNacosGrpc } from './grpc/index.ts';
import { createNacosHttp } from './http/index.ts';

export function nacosPorts(core: Core): PortSpec[] {
  return [
    { name: 'http', offset: 0, createServer: () => createNacosHttp(core) },
    { name: 'grpc', offset: grpcPortOffset, createServer: () => createNacosGrpc(core) },
  ];
}
