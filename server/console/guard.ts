import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Access } from '../core/access/access.ts';

export const isApiRequest = ({ url = '' }: IncomingMessage): boolean => url.startsWith('/api/');

/** Why a request may come from someone else's web page, if it may. */
export function refusalOf(request: IncomingMessage, access: Access): string | undefined {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = request.headers;
  if (!access.isHostAllowed(request.headers.host)) {
    return 'Confdesk does not answer to this host name. Use 127.0.0.1, or allow the name in Settings.';
  }
  const foreign = (origin !== undefined && origin !== `http://${host}`) || (site !== 'none' && site !== 'same-origin');
  // A link to a view may be followed from anywhere: the page itself holds no data.
  const followsLink = request.method === 'GET' && destination === 'document' && !isApiRequest(request);
  return foreign && !followsLink ? 'Confdesk does not answer other web pages.' : undefined;
}

export function bearerOf({ headers }: IncomingMessage): string {
  return /^Bearer (\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
}

/** For every answer of the console and the viewer: no other page may embed it, and no cache keep it. */
export function keepPrivate(response: ServerResponse): void {
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  response.setHeader('Cache-Control', 'no-store');
}
