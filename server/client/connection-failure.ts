import type { PeerCertificate } from 'node:tls';
import { ConfdeskError, reasonFor, systemCode } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import type { ServerAddress } from './server-address.ts';

/** The fact `sent` says whether the server may have seen the request, and `certificate` that its own was refused. */
export function unreachable(
  { name: server }: Pick<ServerAddress, 'name'>,
  why: Message,
  sent: boolean,
  cause?: unknown,
): ConfdeskError {
  const refusal = certificateRefusal(server, cause);
  const facts = refusal ? { server, sent: false, certificate: true } : { server, sent };
  return new ConfdeskError('unreachable', refusal ?? say('remotes.unreachable', { server, why }), facts, { cause });
}

/** Why a connection failed, in our own words. TLS and HTTP errors have a `code` but are no system errors. */
export function connectionFailure(cause: unknown): Message {
  // Node tries each address of a host name, and reports all their failures together.
  const error: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
  if (error instanceof ConfdeskError) return error.reason;
  const code = codeOf(error);
  if (code === undefined || code === 'ECONNRESET') return say('remotes.why.closed');
  if (/^(EPROTO|ERR_SSL_)/.test(code)) return say('remotes.why.no-tls');
  if (code.startsWith('HPE_')) return say('remotes.why.not-http');
  return systemCode(error) === undefined ? say('system.other', { code }) : reasonFor(error);
}

const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error ? String(error.code) : undefined;

function certificateRefusal(server: string, error: unknown): Message | undefined {
  const code = codeOf(error) ?? '';
  const { cert } = (error ?? {}) as { cert?: Partial<PeerCertificate> };
  if (!cert || !/CERT|UNABLE_TO_|INVALID_CA/.test(code) || code.startsWith('ERR_SSL_')) return undefined;
  const subject = String(cert.subject?.CN ?? cert.subjectaltname ?? server);
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return say('remotes.certificate-other-host', { server, names: cert.subjectaltname ?? subject });
  if (/EXPIRED|NOT_YET_VALID/.test(code)) return say('remotes.certificate-out-of-date', { server, subject });
  const issuer = String(cert.issuer?.CN ?? cert.issuer?.O ?? subject);
  return say('remotes.certificate-untrusted', { server, subject, issuer });
}
