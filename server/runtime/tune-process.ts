import { setFlagsFromString } from 'node:v8';

/** For a process that exists to run the server. `startServer` leaves its host's settings alone. */
export function tuneProcess(): void {
  // A changed flag voids the compiled code that Node ships, and these would then take three times as long to load.
  for (const name of ['http2', 'cluster', 'dns']) process.getBuiltinModule(name);
  // By default V8 optimises SQLite's largest functions during the first statements, which slows the start and leaves
  // about 20 MB behind. With this budget it waits for real load.
  setFlagsFromString('--wasm-tiering-budget=200000000');
  // Requests leave garbage in the old generation, which V8 would let grow to four times what is alive. Twice will do.
  setFlagsFromString('--heap-growing-percent=100');
  // With the default 8 KiB, every other reply would need a new ArrayBuffer.
  Buffer.poolSize = 64 * 1024;
}
