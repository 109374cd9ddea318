import type { IncomingHttpHeaders } from 'node:http';
import { hostNameOf, isLoopback, type Access } from '../core/access/access.ts';

export interface BrowserRefusal {
  readonly reason: string;
  readonly host?: string;
}

/** Keeps web pages in the user's browser away from a protocol port. */
export function refuseBrowser(
  access: Access,
  headers: IncomingHttpHeaders,
  isChangingGet: boolean,
  needsCredentials: boolean,
): BrowserRefusal | undefined {
  // Sec-Fetch-Mode proves nothing: Node's own fetch sends it.
  if (headers.origin !== undefined || (headers['sec-fetch-site'] ?? 'none') !== 'none') {
    return { reason: 'Web pages may not call this port. Use the Confdesk console, an SDK or curl.' };
  }
  // A page has no credentials to send, so a container may call this machine by any name.
  if (needsCredentials) return undefined;
  if (!access.isHostAllowed(headers.host)) {
    const host = hostNameOf(headers.host ?? '').slice(0, 255);
    return {
      host,
      reason: `The host name ${host} is not allowed. Add it under Settings in the Confdesk console or with --allow-host, or use 127.0.0.1.`,
    };
  }
  // Browsers send none of the headers above with a plain-HTTP image request to any name but loopback.
  if (isChangingGet && !isLoopbackName(hostNameOf(headers.host ?? ''))) {
    return { reason: 'This request changes state, so it must be addressed to 127.0.0.1 or localhost.' };
  }
  return undefined;
}

function isLoopbackName(name: string): boolean {
  return name === 'localhost' || isLoopback(name);
}
