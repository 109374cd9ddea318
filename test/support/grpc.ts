import { Client, credentials } from '@grpc/grpc-js';
import protobuf from 'protobufjs';
import { onTestFinished } from 'vitest';
import { eventually } from './server.ts';

/** grpc-js and a parsed schema, so that nothing here shares code with the server's own codec. */
const Payload = protobuf
  .parse(
    `syntax = "proto3";
     message Any { string type_url = 1; bytes value = 2; }
     message Metadata { string type = 3; map<string, string> headers = 7; string clientIp = 8; }
     message Payload { Metadata metadata = 2; Any body = 3; }`,
  )
  .root.lookupType('Payload');

export interface Message {
  type: string;
  body: any;
  headers?: Record<string, string>;
  clientIp?: string;
}

function serialize({ type, body, headers, clientIp }: Message) {
  const value = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
  return Buffer.from(
    Payload.encode({ metadata: { type, headers, clientIp }, body: { type_url: type, value } }).finish(),
  );
}

function deserialize(bytes: Buffer): Message {
  const { metadata, body } = Payload.decode(bytes) as any;
  return { type: metadata.type, body: JSON.parse(Buffer.from(body.value).toString()) };
}

export function grpcChannel(server: { grpcPort: number }, channelOptions = {}) {
  const client = new Client(`127.0.0.1:${server.grpcPort}`, credentials.createInsecure(), {
    'grpc.use_local_subchannel_pool': 1,
    'grpc.enable_http_proxy': 0,
    'grpc.max_receive_message_length': -1,
    ...channelOptions,
  });
  onTestFinished(() => client.close());
  const call = (type: string, body: unknown = {}, headers?: Record<string, string>, path = '/Request/request') =>
    new Promise<Message>((resolve, reject) =>
      client.makeUnaryRequest(path, serialize, deserialize, { type, body, headers }, (error, reply) =>
        error ? reject(error) : resolve(reply!),
      ),
    );
  return { client, call };
}

export interface GrpcOptions {
  clientIp?: string;
  clientVersion?: string;
  labels?: Record<string, string>;
  channelOptions?: object;
}

/** A registered connection that acknowledges pushes while `acknowledging` is true. */
export async function grpcConnection(server: { grpcPort: number }, options: GrpcOptions = {}) {
  const { client, call } = grpcChannel(server, options.channelOptions);
  const stream = client.makeBidiStreamRequest('/BiRequestStream/requestBiStream', serialize, deserialize);
  const connection = {
    call,
    stream,
    pushes: [] as Message[],
    acknowledging: true,
    ended: false,
    abilities: undefined as any,
    close: () => stream.cancel(),
  };
  stream.on('error', () => (connection.ended = true));
  stream.on('data', (push: Message) => {
    if (push.type === 'SetupAckRequest') return void (connection.abilities = push.body.abilityTable);
    connection.pushes.push(push);
    // As Go does: the wrong type, and `success: false`.
    const body = { requestId: push.body.requestId, resultCode: 200, success: false };
    if (connection.acknowledging) stream.write({ type: 'NotifySubscriberResponse', body });
  });
  const { clientIp = '127.0.0.1', clientVersion = 'Nacos-Go-Client:v2.3.5', labels } = options;
  stream.write({
    type: 'ConnectionSetupRequest',
    clientIp,
    body: { clientVersion, abilityTable: {}, labels: { module: 'config', ...labels } },
  });
  await eventually(() => {
    if (!connection.abilities && !connection.ended) throw new Error('No setup acknowledgement yet.');
  });
  return connection;
}
