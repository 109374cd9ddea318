/** Login, health, state and the address server's list. */
import { randomBytes } from 'node:crypto';
import { followChainPath } from '../../../wire/follow-chain.ts';
import { header, json, text, type HttpCall, type OpenRoute, type Reply, type Route } from '../../http-route.ts';
import { result } from './envelopes.ts';

/** Tools choose their API by this; 2.5 is the newest version that serves v1 in full. */
export const imitatedVersion = '2.5.1';
const tokenTtlSeconds = 18_000;
const defaultPort = 8848;

/** A route about the server itself, whose callers are not listed as clients. */
export const get = (path: string, handle: OpenRoute['handle']): Route => ({
  method: 'GET',
  path,
  open: true,
  shared: 'read',
  handle,
});

export const serverRoutes: Route[] = [
  ...['/v1/auth/login', '/v1/auth/users/login', '/v3/auth/user/login'].map((path): Route => ({
    method: 'POST',
    path,
    open: true,
    shared: 'login',
    handle: login,
  })),
  get('/v1/console/health/liveness', () => text('OK')),
  get('/v1/console/health/readiness', ({ core }) => {
    const { readOnlyReason } = core.storageStatus();
    return readOnlyReason === undefined ? text('OK') : text('The store is read-only.', 500);
  }),
  ...['/v2/console/health', '/v3/console/health', '/v3/admin/core/state'].flatMap((path) => [
    get(`${path}/liveness`, () => result('ok')),
    get(`${path}/readiness`, ({ core }) =>
      core.storageStatus().readOnlyReason === undefined
        ? result('ok')
        : json({ code: 30000, message: 'The store is read-only.', data: null }),
    ),
  ]),
  get('/v1/cs/health', () => text('UP')),
  ...['/actuator/health', '/actuator/health/liveness'].map((path) => get(path, () => json({ status: 'UP' }))),
  get('/actuator/health/readiness', ({ core }) =>
    core.storageStatus().readOnlyReason === undefined
      ? json({ status: 'UP' })
      : json({ status: 'OUT_OF_SERVICE' }, 503),
  ),
  get('/actuator/prometheus', async ({ core }) => (await import('./metrics.ts')).answerMetrics(core)),
  get('/v1/console/server/state', (call) => json(state(call))),
  get('/v3/admin/core/state', (call) => result(state(call))),
  {
    method: 'GET',
    path: followChainPath,
    shared: 'read',
    handle: async ({ core, client, params }) =>
      json(await core.serving.leadsTo(params.required('from').split(','), client)),
  },
  get('/serverlist', serverList),
  ...['', '/index.html'].map((path) => ({ ...get(path, frontPage), takesLinks: true })),
];

/** Guides send people here for Nacos's console, and scripts wait for a 200 from it. */
function frontPage(call: HttpCall): Reply {
  const { consoleUrl } = call.core.access;
  const words = 'This is the Nacos port of Confdesk. Run "confdesk open" on its machine to see its console.\n';
  // Java's own HTTP client asks for HTML too, but never for XHTML.
  const isBrowser =
    header(call, 'sec-fetch-dest') === 'document' || header(call, 'accept')?.includes('application/xhtml+xml');
  if (!isBrowser || !call.grant.isLocal || consoleUrl === undefined) return text(words);
  return { ...text(words, 302), headers: ['Location', `${consoleUrl}/`] };
}

/** Any login works from this machine, so that a team's settings need no change. Its token grants nothing. */
function login({ core, peer, grant, params }: HttpCall): Reply {
  const username = params.raw('username') ?? '';
  const accessToken = grant.isLocal
    ? randomBytes(24).toString('base64url')
    : core.access.gate.login(peer.address, username, params.raw('password') ?? '');
  const body = { accessToken, tokenTtl: tokenTtlSeconds, globalAdmin: grant.isLocal, username };
  return { ...json(body), headers: ['Authorization', `Bearer ${accessToken}`] };
}

function state({ core, request, grant }: HttpCall): Record<string, string | null> {
  return {
    version: imitatedVersion,
    implementation: 'confdesk',
    ...(grant.isLocal && core.serving.upstreamName !== undefined && { following: 'true' }),
    startup_mode: 'standalone',
    standalone_mode: 'standalone',
    function_mode: null,
    server_port: String(request.socket.localPort),
    auth_enabled: String(!grant.isLocal && !grant.isForNetwork),
    login_page_enabled: 'false',
    auth_system_type: 'nacos',
    auth_admin_request: 'false',
    console_ui_enabled: 'false',
  };
}

/** One line without an ending, and without the default port: the only form that every SDK parses. */
function serverList(call: HttpCall): Reply {
  const { localAddress = '', localPort } = call.request.socket;
  const host = header(call, 'host')?.replace(/:\d+$/, '') ?? localAddress;
  return text(localPort === defaultPort ? host : `${host}:${String(localPort)}`);
}
