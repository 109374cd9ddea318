import { request, type IncomingHttpHeaders } from 'node:http';

export interface HttpOptions {
  query?: Record<string, string | number | boolean>;
  form?: Record<string, string | number | boolean>;
  body?: string | Buffer;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

const encode = (fields: object) => new URLSearchParams(fields as Record<string, string>).toString();

/** On `node:http`, because `fetch` drops a byte-order mark and will not set `Host`. */
export function http(port: number, method: string, path: string, options: HttpOptions = {}) {
  const body = options.form ? encode(options.form) : options.body;
  const headers = {
    ...(body !== undefined && { 'content-type': 'application/x-www-form-urlencoded' }),
    ...(body !== undefined && !options.headers?.['transfer-encoding'] && { 'content-length': Buffer.byteLength(body) }),
    ...options.headers,
  };
  const target = options.query ? `${path}?${encode(options.query)}` : path;
  return new Promise<{ status: number; text: string; bytes: Buffer; headers: IncomingHttpHeaders; json: any }>(
    (resolve, reject) => {
      request(
        { host: '127.0.0.1', port, method, path: target, headers, signal: options.signal, agent: false },
        (response) => {
          response.toArray().then((chunks) => {
            const bytes = Buffer.concat(chunks);
            const text = bytes.toString();
            const isJson = response.headers['content-type']?.startsWith('application/json');
            resolve({
              status: response.statusCode!,
              text,
              bytes,
              headers: response.headers,
              json: isJson ? JSON.parse(text) : undefined,
            });
          }, reject);
        },
      )
        .on('error', reject)
        .end(body);
    },
  );
}

export const nacosHttp = (server: { port: number }) => (method: string, path: string, options?: HttpOptions) =>
  http(server.port, method, `/nacos${path}`, options);
