/**
 * The one way to call code in a worker thread. A `*.worker.ts` file offers its functions with `serveCalls`, and the
 * host calls them through a `Thread`. A `ConfdeskError` crosses in either direction as itself.
 */
import { parentPort, type MessagePort, type Worker, type WorkerOptions } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { ConfdeskError, type ErrorCode, type Facts } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import { startWorker } from './start-worker.ts';

type NoFunctions = Record<string, never>;

/** The other side's functions, each returning a promise. */
export type Calls<Functions extends object> = BirpcReturn<Functions, object>;

/** birpc's message, with `e` for a thrown error. Structured cloning would drop a `ConfdeskError`'s own fields. */
interface Envelope {
  readonly e?: unknown;
  readonly expected?: readonly [ErrorCode, Message, Facts];
}

function connect<Remote extends object>(port: Worker | MessagePort, local: object): Calls<Remote> {
  return createBirpc<Remote, object>(local, {
    post: (envelope) => port.postMessage(envelope),
    on: (receive) => void port.on('message', receive),
    serialize: ({ e, ...rest }: Envelope) =>
      e instanceof ConfdeskError ? { ...rest, expected: [e.code, e.reason, e.facts] } : { ...rest, e },
    deserialize: ({ expected, ...rest }: Envelope) =>
      expected ? { ...rest, e: new ConfdeskError(...expected) } : rest,
    bind: 'functions',
    timeout: -1,
  });
}

/** Called once in a worker. It returns the functions that the host offers. */
export function serveCalls<Host extends object = NoFunctions>(functions: object): Calls<Host> {
  if (!parentPort) throw new Error('A worker file was loaded in the main thread.');
  return connect(parentPort, functions);
}

export interface ThreadOptions extends WorkerOptions {
  /** What the worker may call. */
  readonly hostFunctions?: object;
  /** The thread ended by itself, as when it ran out of memory. Calls under way fail with the same error. */
  readonly onCrash?: (error: unknown) => void;
}

export class Thread<Functions extends object> {
  readonly calls: Calls<Functions>;
  private readonly worker: Worker;

  constructor(source: URL, { hostFunctions = {}, onCrash, ...options }: ThreadOptions = {}) {
    this.worker = startWorker(source, options);
    this.calls = connect(this.worker, hostFunctions);
    this.worker.on('error', (error) => {
      this.calls.$close(error);
      onCrash?.(error);
    });
    this.worker.on('exit', () => this.calls.$close(new ConfdeskError('stopped', say('general.thread-stopped'))));
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
