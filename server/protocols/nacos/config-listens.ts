import type { Grant } from '../../core/access/grant.ts';
import { illegalParam } from '../../net/params.ts';
import type { ListenContext } from '../../wire/nacos-listening.ts';
import type { Listen } from '../listens.ts';
import { grantedKey } from './keys.ts';

const maxMd5Length = 64;

/** Checks every key first, so that a refused request registers none. */
export function toListens(grant: Grant, contexts: readonly ListenContext[]): Listen[] {
  return contexts.map((context) => {
    if (context.md5.length > maxMd5Length) throw illegalParam('md5', 'it is longer than an MD5');
    return { key: grantedKey(grant, context), spelling: context.tenant, md5: context.md5 };
  });
}
