import type { Http2Server } from 'node:http2';
import type { Core } from '../../../core/index.ts';
import { createGrpcPort } from '../../../net/grpc-port.ts';
import { decodePayload, maxPayloadBytes, streamPath, unaryPath } from '../../../wire/nacos-payload.ts';
import { fuzzyHandlers } from '../fuzzy/handlers.ts';
import { namingHandlers } from '../naming/grpc-handlers.ts';
import { configHandlers } from './config-handlers.ts';
import { Connection } from './connection.ts';
import { dispatch } from './dispatch.ts';
import type { Handler } from './handler.ts';
import { serveStream } from './handshake.ts';
import { sweepConnections, sweepIntervalMs } from './liveness.ts';
import { StrangerBudget } from './strangers.ts';

export const nacosHandlers: ReadonlyMap<string, Handler> = new Map(
  [...configHandlers, ...namingHandlers, ...fuzzyHandlers].map((handler) => [handler.request, handler]),
);

/** Locks and the AI registries have no handler, and so are not announced. */
const abilities = Object.fromEntries(
  [...nacosHandlers.values()].flatMap(({ ability }) => (ability ? [[ability, true]] : [])),
);

export function createNacosGrpc(core: Core, shared: boolean): Http2Server {
  const connections = new Set<Connection>();
  const server = createGrpcPort(maxPayloadBytes, (session) => {
    const connection = new Connection(core, session, shared);
    const budget = new StrangerBudget(connection);
    connections.add(connection);
    connection.onClose(() => connections.delete(connection));
    return (path, call) => {
      const messages = budget.charge(call);
      if (path === unaryPath)
        messages.onMessage((message) => dispatch(nacosHandlers, connection, decodePayload(message), call));
      else if (path === streamPath) serveStream(connection, call, messages, abilities);
      else return false;
      return true;
    };
  });

  server.once('listening', () => {
    const sweeper = setInterval(() => sweepConnections(connections), sweepIntervalMs).unref();
    const unsubscribe = core.changes.subscribe((topic) => {
      if (topic !== 'faults') return;
      for (const connection of connections) {
        if (connection.client && core.faults.blocks(connection.client)) connection.close();
      }
    });
    server.once('close', () => {
      clearInterval(sweeper);
      unsubscribe();
      for (const connection of connections) connection.close();
    });
  });
  return server;
}
