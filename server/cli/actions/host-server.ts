import { setFlagsFromString } from 'node:v8';
import { type Server, type ServerOptions, startServer } from '../../index.ts';
import { closeWithin } from '../close-within.ts';
import { note } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';

/** Runs the server in this process until a signal stops it. */
export async function hostServer(options: ServerOptions, announce: (server: Server) => unknown): Promise<void> {
  // By default V8 optimises SQLite's largest functions during the first statements, which slows the start and leaves
  // about 20 MB behind. With this budget it waits for real load.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
  const stopped = stopSignal();
  const server = await startServer({ ...options, log: note });
  try {
    await announce(server);
    await stopped;
  } finally {
    await closeWithin(() => server.close());
  }
}
