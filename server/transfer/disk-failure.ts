import { ConfdeskError, reasonFor, systemCode } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

/** Turns a system error into one that names the user's path. Any other error is returned as it is. */
export function diskFailure(path: string, cause: unknown, verb: 'read' | 'written'): unknown {
  const code = systemCode(cause);
  if (code === undefined) return cause;
  if (code === 'ENOENT' && verb === 'read')
    return new ConfdeskError('not-found', say('transfer.no-such-path', { path }), { path });
  const message = say(`transfer.cannot-be-${verb}`, { path, why: reasonFor(cause) });
  return new ConfdeskError(code === 'ENOSPC' ? 'disk-full' : 'disk-failed', message, { path }, { cause });
}
