import type { ClientIdentity } from '../../../core/clients/client.ts';
import { simulatedClientId } from '../../../core/clients/clients.ts';
import { Label } from '../../../model/label-rule.ts';
import type { GrpcCall } from '../../../net/grpc-port.ts';
import type { Params } from '../../../net/params.ts';
import { decodePayload } from '../../../wire/nacos-payload.ts';
import { simulatedIdName } from '../../../wire/simulated.ts';
import { appNameOf, parseSdkName } from '../sdk-name.ts';
import { parseBody } from './body.ts';
import { askClient } from './client-report.ts';
import type { Connection } from './connection.ts';
import type { MessageSource } from './strangers.ts';

const appLabelPrefix = 'app_';
const maxLabels = 100;
const maxFieldLength = 200;

/** The two-way stream: the setup request first, then our pushes and their acknowledgements. */
export function serveStream(
  connection: Connection,
  call: GrpcCall,
  messages: MessageSource,
  abilities: Readonly<Record<string, boolean>>,
): void {
  call.begin();
  call.stream.on('end', () => connection.close()).on('close', () => connection.close());
  messages.onMessage((message) => {
    const payload = decodePayload(message);
    const body = parseBody(payload);
    if (!body || connection.closed) return;
    if (payload.type !== 'ConnectionSetupRequest') {
      connection.acknowledge(body);
      return;
    }
    if (connection.isSetUp) return;

    // No await from here on: some SDKs send their first request 100 ms later without waiting for an answer.
    const identity = identityOf(body, payload.clientIp, connection);
    const canReport = identity.sdk === 'java' && body.object('labels').raw('module') === 'config';
    connection.setUp(call, () => arrive(connection, identity, canReport));
    // Java and Python abandon the connection without this, even if their own table was empty.
    if (body.json('abilityTable')) connection.tell('SetupAckRequest', 'internal', { abilityTable: abilities });
  });
}

function arrive(connection: Connection, identity: ClientIdentity, canReport: boolean): void {
  const { core } = connection;
  const id = identity.simulatedId ? simulatedClientId(identity.simulatedId) : `grpc:${connection.id}`;
  const client = core.clients.arrive(id, () => identity);
  connection.register(client);
  if (core.faults.blocks(client)) {
    connection.close();
  } else if (canReport) {
    client.inspect = (keys) => askClient(connection, keys);
    connection.onClose(() => (client.inspect = undefined));
  }
}

/** A visitor cannot pass for another address, or for a simulated client. */
function identityOf(setup: Params, clientIp: string, { peer: { address }, isVisitor }: Connection): ClientIdentity {
  const given = setup.object('labels');
  const label = (name: string): string | undefined => given.optional(name)?.slice(0, maxFieldLength);
  const names = Object.keys(setup.json('labels') ?? {}).slice(0, maxLabels);
  const labels = names.flatMap((name): [string, string][] => {
    const value = label(name);
    if (value === undefined) return [];
    if (name.startsWith(appLabelPrefix)) return [[name.slice(appLabelPrefix.length, maxFieldLength), value]];
    return name === Label.tag ? [[name, value]] : [];
  });
  return {
    protocol: 'nacos-grpc',
    ip: isVisitor ? address : clientIp.slice(0, maxFieldLength) || address,
    address,
    app: appNameOf(label('AppName')),
    ...parseSdkName(setup.raw('clientVersion')?.slice(0, maxFieldLength) ?? ''),
    labels: Object.fromEntries(labels),
    simulatedId: isVisitor ? undefined : label(simulatedIdName),
  };
}
