import { isIP } from 'node:net';
import { isNacosName, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import type { GrayTarget } from '../../model/config.ts';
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

/** Promotes a gray release only if it and the formal release still have the MD5s that were reviewed. */
export function promoteReviewed(
  configs: Configs,
  editor: ConfigEditor,
  key: ConfigKey,
  reviewed: { name: string; md5: string; formalMd5: string },
): void {
  const { md5 } = configs.grayWithin(editor, key, reviewed.name);
  if (md5 !== reviewed.md5 || (editor.get(key)?.formal?.md5 ?? '') !== reviewed.formalMd5) {
    throw new ConfdeskError('conflict', say('configs.review-again', { key: sayKey(key) }));
  }
  configs.promoteWithin(editor, key, reviewed.name);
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
