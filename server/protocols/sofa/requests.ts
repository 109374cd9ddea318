/** Serves what a SOFA client asks: its three kinds of registration, and which data centers there are. */
import type { Client } from '../../core/clients/client.ts';
import { checkLength } from '../../core/configs/validation.ts';
import type { Exchange } from '../../core/trace/exchange.ts';
import { defaultGroup } from '../../model/config-key.ts';
import { say } from '../../model/messages/message.ts';
import { illegalParam, Params } from '../../net/params.ts';
import type { Failure } from '../failures.ts';
import { serveCall } from '../serve-call.ts';
import { aboutInstances, foldRoutine } from '../wire-log.ts';
import type { Frame } from './bolt-frames.ts';
import { outgoing, type BoltConnection } from './connection.ts';
import { decodeHessian, long, model, modelPackage, type Model } from './hessian.ts';
import { dataInfoId, defaultInstanceId, toServiceKey, type RecordKey } from './keys.ts';
import { segment, toInstances } from './publications.ts';
import { Registrations } from './registrations.ts';

const defaultZone = 'DEFAULT_ZONE';
const scopes = ['zone', 'dataCenter', 'global'];
const maxStrings = 1000;
const maxNameLength = 512;
const maxLabelLength = 200;

interface Request {
  readonly body: Params;
  readonly registId: string;
  readonly key: RecordKey;
  readonly zone: string;
  readonly registrations: Registrations;
  readonly exchange: Exchange;
}

function publish({ body, registId, key, zone, registrations, exchange }: Request): void {
  const strings = body.objects('dataList', maxStrings).flatMap((box) => box.raw('data') ?? []);
  const instances = toInstances(registId, zone, registrations.client.identity.address, strings);
  registrations.publish(registId, key, instances);
  exchange.note = aboutInstances(toServiceKey(key), instances);
}

function subscribe({ body, registId, key, zone, registrations, exchange }: Request): void {
  const scope = body.optional('scope') ?? 'zone';
  if (!scopes.includes(scope)) throw illegalParam('scope', `it should be ${scopes.join(' or ')}`);
  registrations.subscribe({ ...key, registId, zone, scope });
  exchange.note = say('services.sofa-note-subscribed', { id: dataInfoId(key), scope, zone });
}

function watch({ registId, key, registrations, exchange }: Request): void {
  registrations.watch(registId, key);
  exchange.note = dataInfoId(key);
}

const handlers = new Map([
  ['PublisherRegister', publish],
  ['SubscriberRegister', subscribe],
  ['ConfiguratorRegister', watch],
]);

function syncConfigResponse(failure?: Failure): Model {
  const fields = { success: !failure, message: failure?.message, availableSegments: [segment], retryInterval: 0 };
  return model('SyncConfigResponse', fields);
}

/** A client sends again until its own version comes back with success. `refused` makes it give up for good. */
function registerResponse(registId: string, version: number, failure?: Failure): Model {
  const refused = failure?.code === 'invalid';
  const fields = { success: !failure || refused, registId, version: long(version), refused, message: failure?.message };
  return model('RegisterResponse', fields);
}

function register(operation: string, body: Params, registrations: Registrations, exchange: Exchange): void {
  const name = (field: string, fallback?: string): string => {
    const value = body.optional(field) ?? fallback ?? body.required(field);
    checkLength(field, value, maxNameLength);
    return value;
  };
  const registId = name('registId');
  const key = {
    dataId: name('dataId'),
    instanceId: name('instanceId', defaultInstanceId),
    group: name('group', defaultGroup),
  };
  const eventType = body.raw('eventType');
  if (eventType === 'REGISTER') {
    handlers.get(operation)?.({ body, registId, key, zone: name('zone', defaultZone), registrations, exchange });
  } else if (eventType === 'UNREGISTER') {
    registrations.unregister(registId);
    exchange.note = say('services.sofa-note-unregistered', { id: dataInfoId(key) });
  } else {
    throw illegalParam('eventType', 'it should be REGISTER or UNREGISTER');
  }
}

/** One connection's requests. */
export class Requests {
  registrations: Registrations | undefined;

  constructor(private readonly connection: BoltConnection) {}

  /** Throws if the request cannot even be answered. */
  serve(frame: Frame): void {
    const { connection } = this;
    const operation = frame.className.startsWith(modelPackage) ? frame.className.slice(modelPackage.length) : '';
    if (handlers.has(operation)) {
      const body = Params.ofJson(decodeHessian(frame.content));
      const [registId, version] = [body.raw('registId') ?? '', body.integer('version', 0)];
      const registrations = (this.registrations ??= new Registrations(connection, this.identify(body)));
      this.call(frame, operation, registrations.client, {
        run: (exchange) => register(operation, body, registrations, exchange),
        answer: (failure) => registerResponse(registId, version, failure),
      });
    } else if (operation !== 'SyncConfigRequest') {
      const reason = say('services.sofa-unknown-request', { className: frame.className.slice(0, maxLabelLength) });
      const { core, address, client } = connection;
      core.trace.refuse({ operation: 'Bolt', address, clientId: client?.id, reason });
      connection.respond(frame);
    } else if (connection.client) {
      const { client } = connection;
      const run = (exchange: Exchange): void => foldRoutine({ client, exchange });
      this.call(frame, operation, client, { run, answer: syncConfigResponse });
    } else {
      connection.respond(frame, outgoing(syncConfigResponse()));
    }
  }

  private identify(body: Params): Client {
    const label = (name: string): string | undefined => body.optional(name)?.slice(0, maxLabelLength);
    return this.connection.identify(() => ({
      app: label('appName') ?? '',
      labels: { zone: label('zone') ?? defaultZone },
    }));
  }

  /** Traces the request, and runs it under the injected faults. */
  private call(
    frame: Frame,
    operation: string,
    client: Client,
    steps: { run(exchange: Exchange): void; answer(failure?: Failure): Model },
  ): void {
    const { connection } = this;
    const { core } = connection;
    const exchange = core.trace.begin(client, 'other', operation);
    const answer = (failure?: Failure): number => {
      connection.respond(frame, outgoing(steps.answer(failure)));
      return failure?.status ?? 200;
    };
    void serveCall(
      { core, client, exchange },
      {
        run() {
          steps.run(exchange);
          return answer();
        },
        answerFailure: answer,
        statusOf: (status) => status,
        reset() {
          connection.close('fault');
          return 0;
        },
        isCut: () => connection.closed,
        listens: () => undefined,
      },
    );
  }
}
