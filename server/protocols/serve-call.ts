import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../core/clients/client.ts';
import type { Core } from '../core/index.ts';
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
  /** Asked after an injected delay, by protocols whose requests end with their connection. */
  isCut?(): boolean;
}

/**
 * Runs a request under the injected faults and finishes its trace. It is synchronous where `run` is, because a
 * promise costs a read a twentieth of its time.
 */
export function serveCall<Answer>(
  { core, client, exchange }: Caller,
  steps: CallSteps<Answer>,
): Answer | Promise<Answer> {
  const finish = (answer: Answer): Answer => {
    core.trace.finish(client, exchange, steps.statusOf(answer));
    return answer;
  };
  const fail = (failure: Failure): Answer => {
    traceFailure(exchange, failure);
    return finish(steps.answerFailure(failure));
  };
  const failWith = (error: unknown): Answer => fail(toFailure(error, core.log));
  const run = (): Answer | Promise<Answer> => {
    try {
      const answer = steps.run();
      return answer instanceof Promise ? answer.then(finish, failWith) : finish(answer);
    } catch (error) {
      return failWith(error);
    }
  };

  const fault = core.faults.interference(client);
  if (!fault) return run();
  return sleep(fault.delayMs, undefined, { ref: false }).then(() => {
    if (!fault.reset && !steps.isCut?.()) return fault.status ? fail(injectedFailure(fault.status)) : run();
    traceReset(exchange);
    core.trace.finish(client, exchange, undefined);
    return steps.reset();
  });
}
