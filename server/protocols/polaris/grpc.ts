import type { Http2Server, ServerHttp2Session } from 'node:http2';
import type { Client } from '../../core/clients/client.ts';
import { maxContentBytes } from '../../core/configs/validation.ts';
import { GrpcStatus } from '../../net/grpc-frames.ts';
import { createGrpcPort, type GrpcCall } from '../../net/grpc-port.ts';
import { addressOf } from '../../net/listen.ts';
import { decodeBinary, encodeBinary, messageType } from './codec.ts';
import { Code, succeeded } from './codes.ts';
import { discoverMethod, methods } from './methods.ts';
import type { Service } from './service.ts';

/** With room to spare, so that content just over the limit gets its result code. */
const maxMessageBytes = 2 * maxContentBytes;

const methodsByPath = new Map(methods.map((method) => [`/v1.PolarisConfigGRPC/${method.grpcName}`, method]));

/** Serves both gRPC services, since apps often give the SDK one address for the two. */
export function createPolarisGrpc(service: Service): Http2Server {
  const { core } = service;
  const lastClients = new Map<ServerHttp2Session, Client>();
  const isBlocked = (client: Client): boolean => core.faults.affects(client, 'block-grpc');
  // Node spins if a session is destroyed from inside one of its own events.
  const cut = (session: ServerHttp2Session): void => void setImmediate(() => session.destroy());

  const server = createGrpcPort(maxMessageBytes, (session) => {
    const address = addressOf(session.socket);
    session.on('close', () => lastClients.delete(session));
    return (path, call, headers) => {
      const method = methodsByPath.get(path);
      if (!method) return serveNaming(path, call);
      const respond = async (message: Buffer): Promise<Uint8Array | undefined> => {
        const connection = { isCut: false };
        const answer = await service.serve(method, {
          operation: method.grpcName,
          address,
          userAgent: headers['user-agent'] ?? '',
          response: call.stream,
          decode: () => decodeBinary(method.request, message),
          reset() {
            connection.isCut = true;
            cut(session);
          },
          isBlocked(client) {
            if (!session.destroyed) lastClients.set(session, client);
            return isBlocked(client);
          },
        });
        return connection.isCut ? undefined : encodeBinary(method.response, answer);
      };
      const fail = (error: unknown): void => {
        core.log('A reply could not be sent.', error);
        call.fail(GrpcStatus.internal, 'Internal server error');
      };
      if (method === discoverMethod) serveStream(call, respond, fail);
      else call.onMessage((message) => void respond(message).then((reply) => reply && call.reply(reply), fail));
      return true;
    };
  });

  server.once('listening', () => {
    const unsubscribe = core.changes.subscribe((topic) => {
      if (topic === 'faults') for (const [session, client] of lastClients) if (isBlocked(client)) cut(session);
    });
    server.once('close', unsubscribe);
  });
  return server;
}

/** One reply for each request, in their order. */
function serveStream(
  call: GrpcCall,
  respond: (message: Buffer) => Uint8Array | Promise<Uint8Array | undefined>,
  fail: (error: unknown) => void,
): void {
  let turn = Promise.resolve();
  call.begin();
  call.onMessage((message) => {
    turn = turn.then(() => respond(message)).then((reply) => reply && call.send(reply), fail);
  });
  call.stream.on('end', () => void turn.then(() => call.stream.end()));
}

/** The least that lets an SDK start without waiting: its report is accepted, and no service is known. */
function serveNaming(path: string, call: GrpcCall): boolean {
  if (path === '/v1.PolarisGRPC/ReportClient') {
    call.onMessage((message) => {
      const client = decodeBinary(messageType('Reporter'), message);
      call.reply(encodeBinary(messageType('ReportResponse'), { ...succeeded, client }));
    });
    return true;
  }
  if (path !== '/v1.PolarisGRPC/Discover') return false;
  const notFound = (message: Buffer): Uint8Array =>
    encodeBinary(messageType('ServiceResponse'), {
      ...decodeBinary(messageType('ServiceRequest'), message),
      code: Code.notFound,
      info: 'Confdesk serves Polaris configs, but not Polaris service discovery.',
    });
  serveStream(call, notFound, () => call.fail(GrpcStatus.internal, 'The request cannot be read.'));
  return true;
}
