import type { Grant } from '../../../core/access/grant.ts';
import type { Name, Pattern } from '../../../core/patterns/pattern.ts';
import { illegalParam, type Params } from '../../../net/params.ts';
import { grantedNamespace } from '../keys.ts';
import type { Dialect } from './dialects.ts';

const maxPatternLength = 1024;
const controlCharacter = /\p{Cc}/u;

export interface WatchRequest {
  /** `namespace>>group>>name`. SDKs find their entry by this literal text. */
  readonly text: string;
  /** The namespace as the client spelled it. */
  readonly spelling: string;
  readonly pattern: Pattern;
  readonly cancels: boolean;
  /** The client waits for its first list. */
  readonly isFirst: boolean;
  readonly held: readonly Name[];
}

export function parseWatchRequest(dialect: Dialect, body: Params, grant: Grant): WatchRequest {
  const text = body.required('groupKeyPattern');
  const [spelling = '', group, name, ...rest] = text.length > maxPatternLength ? [] : text.split('>>');
  if (!group || !name || rest.length > 0 || controlCharacter.test(text))
    throw illegalParam(
      'groupKeyPattern',
      `it should be namespace>>group>>name, in at most ${maxPatternLength} characters`,
    );
  const namespace = grantedNamespace(grant, spelling);

  const type = body.raw('watchType');
  if (type !== 'WATCH' && type !== 'CANCEL_WATCH')
    throw illegalParam('watchType', 'it should be WATCH or CANCEL_WATCH');

  const keys = body.json('receivedGroupKeys') ?? [];
  const badKeys = (): Error => illegalParam('receivedGroupKeys', 'it should list the keys that the watch was given');
  if (!Array.isArray(keys)) throw badKeys();
  const held = keys.map((key: unknown) => {
    const isText = typeof key === 'string' && key.length <= maxPatternLength && !controlCharacter.test(key);
    const parts = isText ? dialect.split(key) : {};
    if (!parts.group || !parts.name) throw badKeys();
    return { namespace, group: parts.group, name: parts.name };
  });
  const isFirst = body.flag('initializing');
  return { text, spelling, pattern: { namespace, group, name }, cancels: type === 'CANCEL_WATCH', isFirst, held };
}
