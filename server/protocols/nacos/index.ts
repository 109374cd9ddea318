import type { Server, Socket } from 'node:net';
import type { Core } from '../../core/index.ts';
import { addressOf } from '../../net/listen.ts';
import type { PortSpec } from '../../net/ports.ts';
import { grpcPortOffset } from '../../wire/nacos-payload.ts';
import { createNacosGrpc } from './grpc/index.ts';
import { createNacosHttp } from './http/index.ts';

export function nacosPorts(core: Core): PortSpec[] {
  const port = (name: string, offset: number, create: (core: Core, shared: boolean) => Server): PortSpec => ({
    name,
    offset,
    createServer(shared) {
      const server = create(core, shared);
      if (shared) server.on('connection', (socket: Socket) => core.access.gate.watch(socket, addressOf(socket)));
      return server;
    },
  });
  return [port('http', 0, createNacosHttp), port('grpc', grpcPortOffset, createNacosGrpc)];
}
