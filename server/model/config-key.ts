import { say, wordsOf, type Message } from './messages/message.ts';

export interface ConfigKey {
  readonly namespace: string;
  readonly group: string;
  readonly dataId: string;
}

export const defaultNamespace = 'public';
export const defaultGroup = 'DEFAULT_GROUP';

/** Blank and `public` are one namespace. */
export function namespaceOf(spelling: string | undefined): string {
  return spelling === undefined || spelling === '' ? defaultNamespace : spelling;
}

/** The default namespace left blank, because Nacos 1.x and 2.x take a literal `public` for another, empty one. */
export function tenantOf(namespace: string): string {
  return namespace === defaultNamespace ? '' : namespace;
}

/** One string per key, for maps. Stored keys hold no control characters, so they cannot collide. */
export function keyId(key: ConfigKey): string {
  return `${key.namespace}\0${key.group}\0${key.dataId}`;
}

/** Like `keyId`, within one namespace. */
export function nameId({ group, dataId }: Omit<ConfigKey, 'namespace'>): string {
  return `${group}\0${dataId}`;
}

export function keyOf({ namespace, group, dataId }: ConfigKey): ConfigKey {
  return { namespace, group, dataId };
}

/** A key as a value of another message. */
export function sayKey(key: ConfigKey): Message {
  return say('configs.key', { ...keyOf(key) });
}

/** In English, for terminals and wire replies. */
export function describeKey(key: ConfigKey): string {
  return wordsOf(sayKey(key));
}

export const maxKeyLengths = { namespace: 128, group: 128, dataId: 256 } as const;

/** Whether Nacos SDKs can ask for this name. Other protocols allow more, such as slashes. */
export function isNacosName(name: string): boolean {
  return /^[\w.:-]+$/.test(name) || /^[\p{L}\p{Nd}_.:-]+$/u.test(name);
}
