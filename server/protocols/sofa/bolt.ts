import { createServer, type Server } from 'node:net';
import type { Core } from '../../core/index.ts';
import { tickMs } from '../../core/registry/model.ts';
import { BoltConnection } from './connection.ts';
import { Requests } from './requests.ts';

/** As SOFABolt's server. A client sends a heartbeat after 15 idle seconds. */
export const maxSilenceMs = 90_000;

export function createBoltPort(core: Core): Server {
  const connections = new Map<BoltConnection, Requests>();
  const server = createServer({ noDelay: true });
  server.on('connection', (socket) => {
    const connection = new BoltConnection(core, socket, (frame) => requests.serve(frame));
    const requests: Requests = new Requests(connection);
    connections.set(connection, requests);
    connection.onClose(() => connections.delete(connection));
  });

  function tick(): void {
    for (const [connection, { registrations }] of connections) {
      // With expiry off, an app that is paused at a breakpoint keeps its connection, and so its publishers.
      connection.silentMs = registrations && !core.switches.state.expiry ? 0 : connection.silentMs + tickMs;
      if (connection.silentMs > maxSilenceMs) connection.close('silent');
      else registrations?.tick();
    }
  }

  /** A SOFA client never asks for its data, so what a fault dropped would be lost until the next change. */
  function retryDropped(): void {
    for (const { registrations } of connections.values()) {
      if (registrations && !core.faults.affects(registrations.client, 'drop-pushes')) registrations.retry();
    }
  }

  server.once('listening', () => {
    const ticker = setInterval(tick, tickMs).unref();
    const unsubscribe = core.changes.subscribe((topic) => topic === 'faults' && retryDropped());
    server.once('close', () => {
      clearInterval(ticker);
      unsubscribe();
      for (const connection of connections.keys()) connection.close();
    });
  });
  return server;
}
