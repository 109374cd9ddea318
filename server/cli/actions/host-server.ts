import { startServer, type Server, type ServerOptions } from '../../index.ts';
import { tuneProcess } from '../../runtime/tune-process.ts';
import { closeWithin } from '../close-within.ts';
import { note } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';

/** Runs the server in this process until a signal stops it. */
export async function hostServer(options: ServerOptions, announce: (server: Server) => unknown): Promise<void> {
  tuneProcess();
  const stopped = stopSignal();
  const server = await startServer({ ...options, log: note });
  try {
    await announce(server);
    await stopped;
  } finally {
    await closeWithin(() => server.close());
  }
}
