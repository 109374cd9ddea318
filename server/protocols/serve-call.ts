import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../core/clients/client.ts';
import type { Interference } from '../core/faults/faults.ts';
import type { Core } from '../core/index.ts';
import { NotYet } from '../core/serving.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import { injectedFailure, toFailure, traceFailure, traceReset, type Failure } from './failures.ts';

/** A request whose client is known and whose trace has begun. */
export interface Caller {
  readonly core: Core;
  readonly client: Client;
  readonly exchange: Exchange;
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
  await sleep(fault.delayMs, undefined, { ref: false });
  if (!fault.reset && !steps.isCut?.()) {
    return fault.status ? fail(caller, steps, injectedFailure(fault.status)) : run(caller, steps);
  }
  traceReset(caller.exchange);
  return cut(caller, steps);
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
  try {
    const answer = steps.run();
    if (answer instanceof Promise) return answer.then((settled) => finish(caller, steps, settled), failWith);
    return finish(caller, steps, answer);
  } catch (error) {
    return failWith(error);
  }
}

function fail<Answer>(caller: Caller, steps: CallSteps<Answer>, failure: Failure): Answer {
  traceFailure(caller.exchange, failure);
  return finish(caller, steps, steps.answerFailure(failure));
}

function finish<Answer>({ core, client, exchange }: Caller, steps: CallSteps<Answer>, answer: Answer): Answer {
  core.trace.finish(client, exchange, steps.statusOf(answer));
  return answer;
}
