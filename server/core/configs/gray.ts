import { isIP } from 'node:net';
import { isNacosName, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import type { GrayRelease, GrayTarget, Revision } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { audienceOf, grayTargetFor, maxTagLength, type Audience } from '../../model/gray-target.ts';
import { say, type Message } from '../../model/messages/message.ts';
import type { Configs } from './configs.ts';
import type { ConfigEditor } from './editor.ts';

/** Returns the gray release's name. */
export function publishGray(editor: ConfigEditor, key: ConfigKey, content: string, audience: Audience): string {
  const gray = checkedTarget(audience);
  editor.publish({ ...keyOf(key), content, gray });
  return gray.name;
}

/** Gives a gray release another audience and keeps its content. Returns its name, which follows the audience. */
export function retargetGray(
  configs: Configs,
  editor: ConfigEditor,
  key: ConfigKey,
  name: string,
  audience: Audience,
): string {
  const old = configs.grayWithin(editor, key, name);
  const target = checkedTarget(audience);
  const renamed = target.name !== old.name;
  if (renamed) editor.stopGray(key, old.name);
  editor.publish({
    ...keyOf(key),
    content: configs.text(old),
    encryptedDataKey: old.encryptedDataKey,
    gray: renamed ? target : { ...target, priority: old.priority },
  });
  return target.name;
}

/**
 * If the formal content has changed since the gray release got its content, the MD5 that it had then: empty if there
 * was none, or if the history no longer says. Promoting the gray release would take that change back.
 */
export function overtakenBase(configs: Configs, key: ConfigKey, gray: GrayRelease): string | undefined {
  const formal = configs.get(key)?.formal;
  const history = configs.history(key);
  const since = contentSince(history, gray);
  if (!formal || formal.ordinal < since || formal.md5 === gray.md5) return undefined;
  const base = history.find((revision) => !revision.gray && revision.ordinal < since);
  const baseMd5 = base && base.action !== 'delete' ? base.md5 : '';
  return baseMd5 === formal.md5 ? undefined : baseMd5;
}

/** The ordinal at which a gray release got its content. A change of audience publishes it again, maybe renamed. */
function contentSince(newestFirst: readonly Revision[], gray: GrayRelease): number {
  let { name, ordinal: since } = gray;
  for (const { gray: target, ordinal, action, hash } of newestFirst) {
    if (!target || ordinal >= since) continue;
    if (hash === gray.hash && action === 'delete' && ordinal === since - 1) name = target.name;
    else if (target.name !== name) continue;
    else if (hash === gray.hash && action !== 'delete') since = ordinal;
    else break;
  }
  return since;
}

/** Refuses to take back a formal publish made during the gray release, unless `dropNewer`. */
export function promoteGray(
  configs: Configs,
  editor: ConfigEditor,
  key: ConfigKey,
  { name, dropNewer }: { name: string; dropNewer?: boolean },
): void {
  if (!dropNewer && overtakenBase(configs, key, configs.grayWithin(editor, key, name)) !== undefined) {
    throw new ConfdeskError('conflict', say('configs.gray-overtaken', { key: sayKey(key), name }));
  }
  configs.promoteWithin(editor, key, name);
}

function checkedTarget(audience: Audience): GrayTarget {
  const refuse = (reason: Message): never => {
    throw new ConfdeskError('invalid', reason, { field: 'audience' });
  };
  const target = grayTargetFor(audience);
  if (audienceOf(target).kind !== audience.kind) refuse(say('configs.gray-name-reserved', { name: target.name }));
  if (audience.kind === 'tag' && (!isNacosName(audience.tag) || audience.tag.length > maxTagLength)) {
    refuse(say('configs.bad-tag', { max: maxTagLength }));
  }
  for (const ip of audience.kind === 'ip' ? audience.values : []) if (!isIP(ip)) refuse(say('configs.bad-ip', { ip }));
  return target;
}
