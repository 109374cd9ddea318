import type { Server, Socket } from 'node:net';
import type { Core } from '../../core/index.ts';
import { addressOf } from '../../net/listen.ts';
import { createNacosGrpc } from './grpc/index.ts';
import { createNacosHttp } from './http/index.ts';

export function createNacosServer(transport: 'http' | 'grpc', core: Core, shared: boolean): Server {
  const server: Server = transport === 'http' ? createNacosHttp(core, shared) : createNacosGrpc(core, shared);
  if (shared) server.on('connection', (socket: Socket) => core.access.gate.watch(socket, addressOf(socket)));
  return server;
}
