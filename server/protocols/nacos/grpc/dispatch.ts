import { Grant } from '../../../core/access/grant.ts';
import type { GrpcCall } from '../../../net/grpc-port.ts';
import { encodePayload, type Payload } from '../../../wire/nacos-payload.ts';
import { toFailure, type Failure } from '../../failures.ts';
import { serveCall } from '../../serve-call.ts';
import { parseBody } from './body.ts';
import type { Connection } from './connection.ts';
import { filters, type Filtered } from './filters.ts';
import { alsoShared, failed, succeeded, type Fields, type GrpcRequest, type Handler } from './handler.ts';

/**
 * Answers one unary request. `ErrorResponse` makes SDKs doubt the connection, so it is kept for requests
 * that reach no handler; every other outcome travels in the handler's own response type.
 */
export function dispatch(
  handlers: ReadonlyMap<string, Handler>,
  connection: Connection,
  payload: Payload,
  call: GrpcCall,
): void {
  const { core } = connection;
  const { type, headers } = payload;
  const reply = (response: string, fields: Fields): void => call.reply(encodePayload(response, fields));
  // Routine after a restart: the SDK reconnects and sends the request again.
  const unregistered = (): void => reply('ErrorResponse', failed(301, 'Connection is unregistered.'));
  connection.heard();

  if (type === 'ServerCheckRequest') {
    reply('ServerCheckResponse', { ...succeeded, connectionId: connection.id, supportAbilityNegotiation: true });
    return;
  }
  const handler = handlers.get(type);
  const isHealthCheck = type === 'HealthCheckRequest';
  let grant: Grant;
  try {
    // SDKs put no credentials in a health check, so a login from the same address has to do.
    grant = isHealthCheck && !connection.isStranger ? Grant.none : connection.authenticate(headers);
  } catch (error) {
    const failure = toFailure(error, core.log);
    reply(handler?.response ?? 'ErrorResponse', failureFieldsOf(handler, failure));
    return;
  }

  const { client } = connection;
  const refuse = (errorCode: number, message: string): void => {
    const { address } = connection.peer;
    core.trace.refuse({ operation: type.slice(0, 100), address, clientId: client?.id, reason: message });
    reply('ErrorResponse', failed(errorCode, message));
  };
  if (isHealthCheck) {
    if (connection.isSetUp) reply('HealthCheckResponse', succeeded);
    else unregistered();
  } else if (!handler) {
    refuse(302, 'RequestHandler Not Found');
  } else if (!client || connection.closed) {
    unregistered();
  } else {
    const body = parseBody(payload);
    if (!body) {
      refuse(502, 'Invalid request');
      return;
    }
    client.account = grant.username;
    core.clients.seen(client);
    const exchange = core.trace.begin(client, handler.kind, handler.request);
    serve(handler, { core, connection, client, grant, exchange, headers, body }, call);
  }
}

function serve(handler: Handler, request: GrpcRequest, call: GrpcCall): void {
  const { connection } = request;
  const reply = (fields: Fields): void => {
    const shared = fields[alsoShared];
    // Spreading both objects would take a fifteenth of a read's time.
    call.reply(encodePayload(handler.response, Object.assign({}, succeeded, fields), undefined, shared), shared);
  };
  const answer = serveCall<Fields>(request, {
    run() {
      const filtered: Filtered = { request, handler };
      for (const filter of filters) filter(filtered);
      return handler.handle(filtered.input, request);
    },
    listens: () => handler.listens?.(handler.parse(request.body, request.grant)),
    answerFailure: (failure) => failureFieldsOf(handler, failure),
    statusOf: (fields) => Number(fields.errorCode) || succeeded.resultCode,
    isCut: () => connection.closed,
    reset() {
      if (!connection.closed) request.core.faults.cut(request.client);
      connection.close();
      return failed(500, 'The connection was reset.');
    },
  });
  if (answer instanceof Promise) void answer.then(reply);
  else reply(answer);
}

function failureFieldsOf(handler: Handler | undefined, failure: Failure): Fields {
  return { ...handler?.failureFields, ...failed(errorCodeOf(failure), failure.message) };
}

function errorCodeOf({ status, facts }: Failure): number {
  if (facts.cas) return 500;
  // To SDKs, 400 on a query means "being written, try again".
  return status === 409 ? 400 : status;
}
