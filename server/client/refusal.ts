import { ConfdeskError, type ErrorCode } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import type { HttpResponse } from './http-sockets.ts';

const codes: Readonly<Record<number, ErrorCode>> = {
  400: 'invalid',
  401: 'denied',
  403: 'denied',
  404: 'not-found',
  409: 'conflict',
  413: 'too-large',
  429: 'throttled',
};

/** The error for a status that the caller did not expect. Its fact `status` is that status. */
export function refusal({ status, body, server }: HttpResponse): ConfdeskError {
  const text = body.toString('utf8', 0, 4096);
  const { message, data } = jsonObject(text) ?? { message: text.trimStart().startsWith('<') ? '' : text };
  return refusalOf(server, status, [message, data].filter((part) => typeof part === 'string').join(': '));
}

/** gRPC's error codes are HTTP statuses too. */
export function refusalOf(server: string, status: number, reason: string): ConfdeskError {
  const words = reason
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 300);
  const code = /cas publish fail/i.test(words)
    ? 'conflict'
    : (codes[status] ?? (status < 500 ? 'invalid' : 'unreachable'));
  const message = words
    ? say('remotes.refused-saying', { server, status, words })
    : say('remotes.refused', { server, status });
  return new ConfdeskError(code, message, { server, status });
}

/** Undefined for text that is not a JSON object. */
export function jsonObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
