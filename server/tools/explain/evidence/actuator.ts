/** Checks an explanation against the `env` endpoint of the running app. It calls only the address that the user gave. */
import { unescape } from 'node:querystring';
import * as z from 'zod';
import { HttpSockets } from '../../../client/http-sockets.ts';
import { parseServerAddress } from '../../../client/server-address.ts';
import type { Property } from '../../../formats/parse.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import type { Note } from '../../../model/messages/explain-notes.ts';
import { say } from '../../../model/messages/message.ts';
import { decodeLossily } from '../../../runtime/text.ts';
import type { Explanation } from '../explain.ts';
import { keysFor, keysOf, type ExplainedProperty, type RunningValue } from '../properties.ts';
import { Environment } from '../spring/environment.ts';
import type { Source } from '../spring/source.ts';

const timeoutMs = 10_000;
const mask = '******';
/** Spring's names for the sources that hold an app's own settings, unlike those of the JVM and the shell. */
const ownSource =
  /^(Config resource|applicationConfig|bootstrapProperties|class path resource|defaultProperties)|[@|]|\.(ya?ml|properties)$/;

const answerSchema = z.object({
  propertySources: z.array(
    z.object({
      name: z.string(),
      properties: z.record(z.string(), z.object({ value: z.unknown().optional() })).default({}),
    }),
  ),
});

export async function checkedAgainst(appUrl: string, explanation: Explanation, key?: string): Promise<Explanation> {
  const url = endpointOf(appUrl);
  const app = url.origin + url.pathname;
  const withNote = (note: Note, properties = explanation.properties): Explanation => ({
    ...explanation,
    properties,
    notes: [note, ...explanation.notes],
  });
  let running: Environment;
  try {
    running = new Environment(await sourcesAt(url), explanation.app.boot || '3.0');
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
    return withNote({ level: 'error', code: 'app-unread', facts: { app, reason: error.reason } });
  }

  const predicted = new Set(explanation.properties.map((each) => each.key));
  const runningKeys =
    key === undefined
      ? keysOf(running.sources.filter(({ name }) => ownSource.test(name)))
      : predicted.has(key)
        ? []
        : keysFor(running, key);
  const unpredicted = runningKeys
    .filter((each) => !predicted.has(each))
    .map((each): ExplainedProperty => ({
      key: each,
      value: null,
      unresolved: { reason: 'unseen', key: each },
      winner: { source: running.lookUp(each)[0]?.source.name ?? '', key: each, value: null },
      shadowed: [],
    }));
  const properties = [...explanation.properties, ...unpredicted].map((each) => ({
    ...each,
    running: compare(each, running),
  }));
  const [confirmed = 0, different = 0, masked = 0] = (['confirmed', 'different', 'masked'] as const).map(
    (state) => properties.filter((each) => each.running.state === state).length,
  );
  const code = masked > 0 && confirmed === 0 ? 'app-masks' : 'app-checked';
  return withNote(
    {
      level: different > 0 || code === 'app-masks' ? 'warning' : 'info',
      code,
      facts: { app, confirmed, different, masked },
    },
    properties,
  );
}

function compare({ key, value, winner, unresolved }: ExplainedProperty, running: Environment): RunningValue {
  const [entry] = running.lookUp(key);
  if (!entry?.property) return { state: 'different', value: null };
  const { source, property } = entry;
  if (property.value.includes(mask) && property.value !== value) return { state: 'masked', source: source.name };
  // The endpoint shows a value as written where reading it would throw, and JSON drops a double's `.0`.
  const expected = unresolved && unresolved.reason !== 'unseen' ? winner.value : value;
  const isSame =
    property.value === expected ||
    (property.kind === 'number' && !!expected && Number(property.value) === Number(expected));
  return { state: isSame ? 'confirmed' : 'different', value: property.value, source: source.name };
}

/** Takes the app's address, its actuator's, or the endpoint's own. */
function endpointOf(appUrl: string): URL {
  const url = URL.parse(appUrl.includes('://') ? appUrl : `http://${appUrl}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new ConfdeskError('invalid', say('explain.bad-app-url'), { field: 'appUrl' });
  const path = url.pathname.replace(/\/+$/, '');
  url.pathname = path.endsWith('/env') ? path : path.endsWith('/actuator') ? `${path}/env` : `${path}/actuator/env`;
  return url;
}

/** A redirect is not followed: it would lead to an address that the user did not give. */
async function sourcesAt(url: URL): Promise<Source[]> {
  const login = Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  const headers = { Accept: 'application/json', ...(url.username && { Authorization: `Basic ${login}` }) };
  const sockets = new HttpSockets({});
  const { status, body } = await sockets
    .send(parseServerAddress(url.origin), {
      method: 'GET',
      target: url.pathname + url.search,
      headers,
      timeoutMs,
      signal: AbortSignal.timeout(3 * timeoutMs),
    })
    .finally(() => sockets.close());
  if (status === 404) throw new ConfdeskError('not-found', say('explain.env-not-exposed'));
  if (status === 401 || status === 403) throw new ConfdeskError('denied', say('explain.env-needs-login'));
  const answer = answerSchema.safeParse(status === 200 ? parseJson(decodeLossily(body)) : undefined);
  if (!answer.success) throw new ConfdeskError('invalid', say('explain.env-unexpected', { status }));
  return answer.data.propertySources.map(({ name, properties }) => ({
    name,
    kind: name === 'systemEnvironment' ? 'environment' : 'file',
    properties: new Map(
      Object.entries(properties).map(([key, { value = '' }]): [string, Property] => [
        key,
        {
          kind: typeof value === 'number' ? 'number' : 'string',
          value: typeof value === 'string' ? value : JSON.stringify(value),
        },
      ]),
    ),
  }));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
