import type { EventEmitter } from 'node:events';
import type { Client, Setback } from '../core/clients/client.ts';
import type { Interference } from '../core/faults/faults.ts';
import type { Core } from '../core/index.ts';
import { NotYet } from '../core/serving.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import { injectedFailure, toFailure, traceFailure, traceReset, type Failure } from './failures.ts';
import { traceListens, type Listen } from './listens.ts';

/** The Java SDK's timeout for a read or a gRPC call. It sends no word when it stops waiting. */
export const givenUpAfterMs = 3000;

/** A request whose client is known and whose trace has begun. */
export interface Caller {
  readonly core: Core;
  readonly client: Client;
  readonly exchange: Exchange;
  /** Emits `close` when the client hangs up, on protocols where that ends a single request. */
  readonly response?: EventEmitter;
}

/** One protocol's part in serving a request. */
export interface CallSteps<Answer> {
  run(): Answer | Promise<Answer>;
  answerFailure(failure: Failure): Answer;
  statusOf(answer: Answer): number;
  /** Cuts the connection. What it returns reaches nobody. */
  reset(): Answer;
  /** Asked after a wait, by protocols whose requests end with their connection. */
  isCut?(): boolean;
  /** What a listen request reports, read without acting on it. It may throw as `run` would. */
  listens(): readonly Listen[] | undefined;
}

/**
 * Runs a request under the injected faults and finishes its trace. It is synchronous where `run` is, because a
 * promise costs a read a twentieth of its time.
 */
export function serveCall<Answer>(caller: Caller, steps: CallSteps<Answer>): Answer | Promise<Answer> {
  const fault = caller.core.faults.interference(caller.client);
  return fault ? runUnder(fault, caller, steps) : run(caller, steps);
}

async function runUnder<Answer>(fault: Interference, caller: Caller, steps: CallSteps<Answer>): Promise<Answer> {
  const { core, client, exchange } = caller;
  if (fault.delayMs > 0 || fault.status || fault.reset) overhear(caller, steps);
  const hungUp = fault.delayMs > 0 && (await delay(caller, fault.delayMs));
  // A fault may have ended meanwhile.
  const { status, reset } = (fault.delayMs > 0 ? core.faults.interference(client) : fault) ?? {};
  // A write is still carried out, as a slow server would. Anything else would be recorded as told or served to nobody.
  const isAbandoned = steps.isCut?.() ?? (hungUp && setbackKindOf(exchange) !== undefined);
  if (reset || isAbandoned) {
    traceReset(exchange);
    if (isAbandoned) exchange.note = say('clients.closed-while-delayed');
    recordSetback(caller, 'fault');
    return cut(caller, steps);
  }
  if (status) return fail(caller, steps, injectedFailure(status));
  const answer = run(caller, steps);
  if (core.now() - exchange.at >= givenUpAfterMs) recordSetback(caller, 'fault');
  return answer;
}

/** Resolves with whether the client hung up before the delay was over. */
function delay({ core, client, exchange, response }: Caller, ms: number): Promise<boolean> {
  const counted = Number(setbackKindOf(exchange) !== undefined);
  client.delayed += counted;
  return new Promise((resolve) => {
    let hungUp = false;
    const end = core.faults.delays.hold(client, ms, () => {
      client.delayed -= counted;
      core.clients.seen(client);
      resolve(hungUp);
    });
    response?.once('close', () => {
      hungUp = true;
      if (counted) end();
    });
  });
}

function overhear({ core, client, exchange }: Caller, steps: CallSteps<unknown>): void {
  try {
    const listens = steps.listens();
    if (!listens) return;
    traceListens(exchange, listens);
    for (const { key, md5 } of listens) core.hub.overhear(client, key, md5);
  } catch (error) {
    // A malformed request reports nothing, and gets the fault's answer like any other.
    if (!(error instanceof ConfdeskError)) core.log('A listen request could not be read.', error);
  }
}

function cut<Answer>(caller: Caller, steps: CallSteps<Answer>): Answer {
  caller.core.trace.finish(caller.client, caller.exchange, undefined);
  return steps.reset();
}

function run<Answer>(caller: Caller, steps: CallSteps<Answer>): Answer | Promise<Answer> {
  const failWith = (error: unknown): Answer | Promise<Answer> =>
    error instanceof NotYet
      ? error.ready.then(() => (steps.isCut?.() ? cut(caller, steps) : run(caller, steps)))
      : fail(caller, steps, toFailure(error, caller.core.log));
  recordSetback(caller, undefined);
  try {
    const answer = steps.run();
    if (answer instanceof Promise) return answer.then((settled) => finish(caller, steps, settled), failWith);
    return finish(caller, steps, answer);
  } catch (error) {
    return failWith(error);
  }
}

function fail<Answer>(caller: Caller, steps: CallSteps<Answer>, failure: Failure): Answer {
  const isRateLimited = failure.facts.point !== undefined;
  if (isRateLimited) overhear(caller, steps);
  if (failure.code !== 'not-found')
    recordSetback(caller, isRateLimited || failure.code === 'injected' ? 'fault' : 'failing');
  traceFailure(caller.exchange, failure);
  return finish(caller, steps, steps.answerFailure(failure));
}

/** Only these two kinds of request bring a change to a client. */
function setbackKindOf({ kind }: Exchange): 'read' | 'listen' | undefined {
  return kind === 'read' || kind === 'listen' ? kind : undefined;
}

function recordSetback({ client, exchange }: Caller, cause: Setback['cause'] | undefined): void {
  const kind = setbackKindOf(exchange);
  if (kind) client.setbacks[kind] = cause && { cause, order: client.nextOrder() };
}

function finish<Answer>({ core, client, exchange }: Caller, steps: CallSteps<Answer>, answer: Answer): Answer {
  core.trace.finish(client, exchange, steps.statusOf(answer));
  return answer;
}
