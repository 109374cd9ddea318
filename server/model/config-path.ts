import type { ConfigKey } from './config-key.ts';

export interface ConfigPath {
  /** The group first, then one for each slash in the data ID. An `id` is unique within a namespace. */
  readonly folders: { id: string; name: string }[];
  readonly name: string;
}

/** Where a config sits in a tree. A slash that would leave a folder or the name blank stays part of a name. */
export function pathOf({ group, dataId }: ConfigKey): ConfigPath {
  let id = `${group}\0`;
  const folders = [{ id, name: group }];
  const names = dataId.includes('/') ? dataId.split(/(?<=[^/])\/(?=.)/s) : [dataId];
  for (const name of names.slice(0, -1)) folders.push({ id: (id += `${name}/`), name });
  return { folders, name: names.at(-1) ?? dataId };
}
