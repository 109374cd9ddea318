import { checkKey, checkName } from '../../core/configs/validation.ts';
import { defaultNamespace, maxKeyLengths, type ConfigKey } from '../../model/config-key.ts';
import { Code, refusal } from './codes.ts';
import type { FileName } from './schema.ts';

/** Polaris's name for the namespace that Nacos calls `public`. */
export const polarisDefaultNamespace = 'default';

const resourceName = /^[\w./:-]+$/;

export function toNamespace(spelling: string | undefined): string {
  if (!spelling) throw refusal(Code.badRequest, 'The namespace is missing.');
  checkName('namespace', spelling, maxKeyLengths.namespace);
  return spelling === polarisDefaultNamespace ? defaultNamespace : spelling;
}

/** Any config can be read, also one whose group Polaris would not have let anyone create. */
export function keyToRead({ namespace, group, fileName }: FileName): ConfigKey {
  if (!group || !fileName) throw refusal(Code.badRequest, 'The group or the file name is missing.');
  const key = { namespace: toNamespace(namespace), group, dataId: fileName };
  checkKey(key);
  return key;
}

export function keyToWrite({ namespace = '', group = '', fileName }: FileName): ConfigKey {
  const rule = 'must be one or more letters, digits and . / : _ -';
  if (!fileName) throw refusal(Code.badFileName, 'The file name is missing.');
  if (!resourceName.test(namespace)) throw refusal(Code.badNamespace, `The namespace ${rule}`);
  if (!resourceName.test(group)) throw refusal(Code.badGroup, `The group ${rule}`);
  return keyToRead({ namespace, group, fileName });
}

/** SDKs look a file up by the namespace as they spelled it. */
export function echoKey({ group, dataId }: ConfigKey, spelling: string | undefined): FileName {
  return { namespace: spelling, group, fileName: dataId };
}
