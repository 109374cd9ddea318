/** How a client gets to a server on a company's network: whom it trusts, and which proxy it goes through. */
import { request } from 'node:http';
import { connect, isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { duplexPair, type Duplex } from 'node:stream';
import * as tls from 'node:tls';
import { ConfdeskError } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import { connectionFailure } from './connection-failure.ts';
import { parseServerAddress, type ServerAddress } from './server-address.ts';

const tunnelTimeoutMs = 10_000;
const proxyVariables = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

export interface Route {
  /** Certificate authorities in PEM, trusted besides the usual ones. */
  readonly ca?: string;
  /** An HTTP proxy, as `host:port`. Without it the connection is direct, whatever the environment says. */
  readonly proxy?: string;
}

export interface Proxy extends ServerAddress {
  /** For each request to the proxy itself. */
  readonly headers: Readonly<Record<string, string>>;
}

/** A proxy's login is never stored. It is taken from the environment, if that names the same proxy. */
export function parseProxy(text: string): Proxy {
  const url = proxyUrl(text);
  if (url?.username || url?.password) throw new ConfdeskError('invalid', say('remotes.proxy-with-login'));
  if (url?.protocol !== 'http:') throw new ConfdeskError('invalid', say('remotes.proxy-invalid'));
  const known = environmentProxies().find(({ host, username }) => host === url.host && username);
  const login = known && Buffer.from(unescape(`${known.username}:${known.password}`)).toString('base64');
  return { ...parseServerAddress(url.origin), headers: login ? { 'Proxy-Authorization': `Basic ${login}` } : {} };
}

/** The proxy that the environment names, to offer to the user. */
export function suggestedProxy(): string | undefined {
  return environmentProxies()[0]?.host;
}

const proxyUrl = (text: string): URL | null => URL.parse(text.includes('://') ? text : `http://${text}`);

function environmentProxies(): URL[] {
  return proxyVariables
    .flatMap((name) => proxyUrl(process.env[name] ?? '') ?? [])
    .filter((url) => url.protocol === 'http:');
}

export function proxyRefusal({ name: proxy }: Proxy, status: number): Message {
  return status === 407
    ? say('remotes.why.proxy-login', { proxy })
    : say('remotes.why.proxy-refused', { proxy, status });
}

/** Opens a connection by this route. A failure is its `error` event. A certificate is always checked. */
export function dial(
  server: Pick<ServerAddress, 'host' | 'port' | 'secure'>,
  { ca, proxy }: Route,
  options: { ALPNProtocols?: string[]; timeout?: number } = {},
): Duplex & { readonly localAddress?: string } {
  const { host, port, secure } = server;
  const tunnel = proxy ? openTunnel(parseProxy(proxy), `${isIP(host) === 6 ? `[${host}]` : host}:${port}`) : undefined;
  if (!secure) return tunnel ?? connect({ host, port, noDelay: true });
  const socket = tls.connect({
    ...options,
    host,
    port,
    socket: tunnel,
    servername: isIP(host) ? undefined : host,
    secureContext: trusting(ca),
    rejectUnauthorized: true,
  });
  // Node's error does not say which certificate it refused, and the socket no longer knows by then.
  socket.prependOnceListener('secure', () => {
    const cert = socket.getPeerCertificate();
    socket.prependOnceListener('error', (error: Error) => Object.assign(error, { cert }));
  });
  return socket;
}

/** Returned at once, like a socket that is still connecting. What is written waits until the proxy has agreed. */
function openTunnel(proxy: Proxy, target: string): Duplex {
  const [near, far] = duplexPair();
  const fail = (why: Message): void => void near.destroy(new ConfdeskError('unreachable', why));
  const { host, port } = proxy;
  const headers = { ...proxy.headers, Host: target };
  const asking = request({
    host,
    port,
    method: 'CONNECT',
    path: target,
    headers,
    agent: false,
    timeout: tunnelTimeoutMs,
  });
  const proxyFailed = (why: Message): void => fail(say('remotes.why.proxy-failed', { proxy: proxy.name, why }));
  asking.on('timeout', () => proxyFailed(say('remotes.why.no-answer')));
  asking.on('error', (cause) => proxyFailed(connectionFailure(cause)));
  asking.on('connect', ({ statusCode = 0 }, socket, head) => {
    near.once('close', () => socket.destroy());
    socket.setTimeout(0).on('error', (cause) => near.destroy(cause));
    socket.unshift(head);
    if (statusCode === 200) socket.pipe(far).pipe(socket);
    else fail(proxyRefusal(proxy, statusCode));
  });
  near.once('close', () => asking.destroy());
  asking.end();
  return near;
}

/** By `ca`. Building one parses every trusted certificate, which is too slow for each connection. */
const contexts = new Map<string | undefined, tls.SecureContext>();

function trusting(ca: string | undefined): tls.SecureContext {
  let context = contexts.get(ca);
  if (!context) {
    // Node reads the system's trust store from 22.15 on.
    const { getCACertificates: read } = tls as { getCACertificates?: (kind: string) => string[] };
    const usual = read ? [...read('default'), ...read('system')] : ca && tls.rootCertificates;
    // A company often hands out its issuing authority, without the root above it.
    const options = {
      allowPartialTrustChain: ca !== undefined,
      ca: usual ? [...usual, ...(ca ? [ca] : [])] : undefined,
    };
    contexts.set(ca, (context = tls.createSecureContext(options)));
  }
  return context;
}
