import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { toFailure } from '../failures.ts';
import { serveCall } from '../serve-call.ts';
import type { PolarisCall } from './call.ts';
import { answerFailure, Code } from './codes.ts';
import { Groups } from './groups.ts';
import { Identifier, type Origin } from './identify.ts';
import type { Method } from './methods.ts';
import type { Answer } from './schema.ts';

/** A request as HTTP or gRPC delivered it. */
export interface Delivered extends Origin {
  readonly operation: string;
  readonly response: PolarisCall['response'];
  decode(): object;
  /** Cuts the connection. */
  reset(): void;
  /** Whether the client is kept off this transport. */
  isBlocked?(client: Client): boolean;
}

/** What the three ports share. They are on loopback only, so there is nobody to authenticate. */
export class Service {
  private readonly identifier: Identifier;
  private readonly groups: Groups;

  constructor(readonly core: Core) {
    this.identifier = new Identifier(core.clients, core.now);
    this.groups = new Groups(core.configs);
  }

  serve(method: Method, delivered: Delivered): Answer | Promise<Answer> {
    const { core, groups } = this;
    const { operation, address, response } = delivered;
    let request: object;
    let client: Client;
    try {
      request = delivered.decode();
      client = this.identifier.identify(delivered, method.clues?.(request) ?? {});
    } catch (error) {
      const failure = toFailure(error, core.log);
      core.trace.refuse({ operation, address, reason: failure.reason });
      return answerFailure(failure);
    }
    const reset = (): Answer => {
      delivered.reset();
      return { code: Code.failed };
    };
    if (delivered.isBlocked?.(client)) return reset();

    const call = { core, groups, client, response, exchange: core.trace.begin(client, method.kind, operation) };
    return serveCall(call, {
      run() {
        core.rateLimits.take(method.point);
        return method.handle(call, request);
      },
      listens: () => method.listens?.(call, request),
      answerFailure,
      statusOf: ({ code }) => code,
      reset,
    });
  }
}
