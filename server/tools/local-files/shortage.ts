import { ConfdeskError, reasonFor, systemCode } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

/** A lack of file descriptors or memory says nothing about the file, so whatever asked has to fail. */
export function throwIfShortage(path: string, error: unknown): void {
  const cause = error instanceof ConfdeskError ? error.cause : error;
  if (!['EMFILE', 'ENFILE', 'ENOMEM'].includes(systemCode(cause) ?? '')) return;
  const reason = say('files.cannot-read', { path, reason: reasonFor(cause) });
  throw new ConfdeskError('disk-failed', reason, { path }, { cause });
}
