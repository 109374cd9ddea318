/**
 * A driver is a small program around one SDK client. It speaks one JSON object a line:
 *
 *   to the driver     {"id": 1, "op": "get", "dataId": "a", "group": "G"}
 *   from the driver   {"id": 1, "result": "x=1"}  or  {"id": 1, "error": "..."}
 *   at any time       {"event": "config", "dataId": "a", "group": "G", "content": "x=2"}
 *                     {"event": "service", "service": "pay", "group": "G", "instances": [{"ip": ...}]}
 *
 * It runs commands one at a time, passes on what the SDK returns unchanged, and exits when its input ends.
 */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';

export interface DriverEvent {
  event: string;
  [field: string]: any;
}

const hasProcessGroups = process.platform !== 'win32';

export class DriverProcess {
  readonly events: DriverEvent[] = [];
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #calls = new Map<number, { resolve(result: any): void; reject(error: Error): void }>();
  readonly #ended: Promise<void>;
  #lastId = 0;
  #stderrTail = '';
  #failure: Error | undefined;

  constructor(name: string, [program, ...args]: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
    // In a group of its own, because Python 1.0.0 forks a helper that has to die with it.
    this.#child = spawn(program!, args, { ...options, detached: hasProcessGroups });
    this.#child.stderr.on('data', (text) => (this.#stderrTail = (this.#stderrTail + text).slice(-4000)));
    this.#child.stdin.on('error', () => undefined); // The exit below says more than a broken pipe does.
    createInterface(this.#child.stdout).on('line', (line) => this.#receive(name, JSON.parse(line)));
    this.#ended = new Promise((resolve) => {
      const end = (reason: unknown) => {
        this.#failure ??= new Error(`The ${name} driver ended (${reason}).\n${this.#stderrTail}`);
        for (const call of this.#calls.values()) call.reject(this.#failure);
        resolve();
      };
      this.#child.on('error', end).on('close', (code, signal) => end(signal ?? code));
    });
  }

  call<Result = unknown>(op: string, fields: object = {}): Promise<Result> {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = ++this.#lastId;
    this.#child.stdin.write(`${JSON.stringify({ ...fields, id, op })}\n`);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** Freezes the process as a breakpoint does, or lets it run on. Not on Windows. */
  setPaused(paused: boolean): void {
    process.kill(-this.#child.pid!, paused ? 'SIGSTOP' : 'SIGCONT');
  }

  /** Ends the process as a crash would: the SDK gets no chance to say goodbye. */
  async kill(): Promise<void> {
    const { pid, exitCode, signalCode } = this.#child;
    if (pid && exitCode === null && signalCode === null) process.kill(hasProcessGroups ? -pid : pid, 'SIGKILL');
    await this.#ended;
  }

  #receive(name: string, message: any): void {
    if (message.event) return void this.events.push(message);
    const call = this.#calls.get(message.id)!;
    this.#calls.delete(message.id);
    if (message.error) call.reject(new Error(`${name}: ${message.error}`));
    else call.resolve(message.result ?? null);
  }
}
