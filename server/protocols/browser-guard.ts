/** Keeps web pages in the user's browser away from a protocol port. */
import type { IncomingHttpHeaders } from 'node:http';
import { hostNameOf, isLoopback, type Access } from '../core/access/access.ts';
import type { Endpoint } from './http-endpoints.ts';

export interface BrowserRefusal {
  readonly reason: string;
  readonly host?: string;
}

/** For every request: refuses one that says it comes from a page. */
export function refusePage(headers: IncomingHttpHeaders, endpoint: Endpoint | undefined): BrowserRefusal | undefined {
  // Sec-Fetch-Mode proves nothing: Node's own fetch sends it.
  if (headers.origin === undefined && (headers['sec-fetch-site'] ?? 'none') === 'none') return undefined;
  if (endpoint?.takesLinks && headers['sec-fetch-dest'] === 'document') return undefined;
  return { reason: 'Web pages may not call this port. Use the Confdesk console, an SDK or curl.' };
}

/** For a caller that is let in by its address. One with an account may use any name, since a page has no login. */
export function refuseHost(
  access: Access,
  headers: IncomingHttpHeaders,
  endpoint: Endpoint | undefined,
): BrowserRefusal | undefined {
  if (!access.isHostAllowed(headers.host)) {
    const host = hostNameOf(headers.host ?? '').slice(0, 255);
    return {
      host,
      reason: `The host name ${host} is not allowed. Add it under Settings in the Confdesk console or with --allow-host, or use an IP address.`,
    };
  }
  // With a plain-HTTP image request to any name but loopback, browsers send no header that marks it as a page's.
  if (endpoint?.changesState && !isLoopbackName(hostNameOf(headers.host ?? ''))) {
    return { reason: 'This request changes state, so it must be addressed to 127.0.0.1 or localhost.' };
  }
  return undefined;
}

function isLoopbackName(name: string): boolean {
  return name === 'localhost' || isLoopback(name);
}
