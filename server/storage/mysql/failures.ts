/** Words the database's errors. Its own texts are left out, because they can quote content. */
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { DatabaseAddress } from './address.ts';

const field = (error: unknown, name: string): unknown => (error as Record<string, unknown> | undefined)?.[name];
const code = (error: unknown): string => String(field(error, 'code'));
const errno = (error: unknown): number => Number(field(error, 'errno'));

/** By the numbers that MySQL and MariaDB share. */
const errors = {
  login: [1044, 1045, 1130, 1698],
  rights: [1142, 1143, 1227],
  noDatabase: [1049],
  readOnly: [1290, 1792, 1836],
  busy: [1205],
  raced: [1213, 1020],
  duplicate: [1062],
  characters: [1366, 1267, 1270, 1271, 3988, 3854],
  tooLong: [1406],
};
const is = (kind: keyof typeof errors, error: unknown): boolean => errors[kind].includes(errno(error));

/** The transaction lost a race with another writer, and may simply run again. */
export const isRace = (error: unknown): boolean => is('raced', error);

export const lacksTls = (error: unknown): boolean => code(error) === 'HANDSHAKE_NO_SSL_SUPPORT';

/** Whether one write of a batch may be at fault, and the others not. */
export function isRefusal(error: unknown): boolean {
  if (error instanceof ConfdeskError) return error.code === 'invalid' || error.code === 'too-large';
  return is('duplicate', error) || is('characters', error) || is('tooLong', error);
}

export function databaseFailure({ label: database }: DatabaseAddress, error: unknown): ConfdeskError {
  if (error instanceof ConfdeskError) return error;
  if (is('duplicate', error)) return new ConfdeskError('invalid', say('storage.mysql.same-name'));
  if (is('characters', error)) return new ConfdeskError('invalid', say('storage.mysql.characters-refused'));
  if (is('tooLong', error)) return new ConfdeskError('invalid', say('storage.mysql.length-refused'));
  if (is('busy', error) || isRace(error))
    return new ConfdeskError('throttled', say('storage.mysql.busy', { database }));
  const setup = setupProblem(error);
  const reason = say('storage.mysql.away', { database, reason: setup ?? connectionProblem(error) });
  return new ConfdeskError('unreachable', reason, { database, misconfigured: setup !== undefined });
}

function setupProblem(error: unknown): Message | undefined {
  if (is('login', error)) return say('storage.mysql.why.login');
  if (is('rights', error)) return say('storage.mysql.why.rights');
  if (is('noDatabase', error)) return say('storage.mysql.why.no-database');
  if (is('readOnly', error)) return say('storage.mysql.why.read-only');
  if (code(error) === 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED') return say('storage.mysql.why.login-needs-tls');
  if (/AUTH_SWITCH|CLEAR_PASSWORD/.test(code(error))) return say('storage.mysql.why.login-method');
  return /SSL|TLS|CERT/.test(code(error)) ? say('storage.mysql.why.tls') : undefined;
}

function connectionProblem(error: unknown): Message {
  if (errno(error) > 0) return say('storage.mysql.why.error', { number: errno(error) });
  return errno(error) < 0 ? reasonFor(error) : say('storage.mysql.why.no-answer');
}
