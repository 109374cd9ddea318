import type { Connection } from './connection.ts';

export const sweepIntervalMs = 3000;

/** About 20 s. Java, Go and Python send a health check after 5 s without traffic. */
const probeAtSweep = 7;
const closeAtSweep = probeAtSweep + 2;

/** Probes connections that have fallen silent, and closes those that stay so. */
export function sweepConnections(connections: Iterable<Connection>): void {
  for (const connection of connections) {
    // With expiry off, an app that is paused at a breakpoint keeps its connection, and so its instances.
    if (connection.client && !connection.core.switches.state.expiry) connection.heard();
    const sweeps = ++connection.silentSweeps;
    if (sweeps >= closeAtSweep) connection.close();
    else if (sweeps === probeAtSweep)
      void connection.push('ClientDetectionRequest', 'internal', {}, 2 * sweepIntervalMs);
  }
}
