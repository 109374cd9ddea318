import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { contentSecurityPolicy, NONCE_PLACEHOLDER } from './content-policy.ts';

/** Serves the built renderer. Every path outside assets/ is a view of the one page. */
export async function createPageHandler(rendererDir: string, pageFile = 'index.html'): Promise<RequestListener> {
  const page = await readFile(join(rendererDir, pageFile), 'utf8');
  // The build names each asset after its content.
  const assets = sirv(rendererDir, {
    extensions: [],
    setHeaders: (response) => response.setHeader('Cache-Control', 'max-age=31536000, immutable'),
  });
  return (request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (request.url?.startsWith('/assets/')) {
      assets(request, response);
    } else {
      const nonce = randomBytes(16).toString('base64');
      response.writeHead(200, {
        'Content-Type': 'text/html; charset=utf-8',
        'Content-Security-Policy': contentSecurityPolicy(nonce),
        'Cross-Origin-Opener-Policy': 'same-origin',
        'Referrer-Policy': 'same-origin',
      });
      response.end(page.replaceAll(NONCE_PLACEHOLDER, nonce));
    }
  };
}
