import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { zipSync, type Zippable } from 'fflate';
import type { Core } from '../../server/core/index.ts';
import type { ImportContents } from '../../server/model/transfer.ts';
import type { Files } from '../support/files.ts';

/** `name: 配置中心` */
export const gbkBytes = Buffer.from('6e616d653a20c5e4d6c3d6d0d0c4', 'hex');

export function zipOf(files: Files, options: Record<string, object> = {}) {
  const entries = Object.entries(files).map(([path, content]) => [path, [Buffer.from(content), options[path] ?? {}]]);
  return Buffer.from(zipSync(Object.fromEntries(entries) as Zippable));
}

export async function textsIn(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const read = async (path: string) => [relative(folder, path).replaceAll('\\', '/'), await readFile(path, 'utf8')];
  return Object.fromEntries(await Promise.all(paths.map(read))) as Record<string, string>;
}

/** A namespace's formal releases by `group/dataId`. */
export function published({ core: { configs } }: { core: Core }, namespace = 'public') {
  return Object.fromEntries(
    configs
      .list(namespace)
      .flatMap(({ group, dataId, formal }) => (formal ? [[`${group}/${dataId}`, configs.text(formal)]] : [])),
  );
}

/** As a script or Nacos's own console sends it. */
export async function uploadZip(url: string, zip: Uint8Array, fields: Record<string, string> = {}): Promise<any> {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  body.set('file', new Blob([new Uint8Array(zip)]), 'configs.zip');
  return (await fetch(url, { method: 'POST', body })).json();
}

/** Each config's content by its key, and for each file that gives none, the reason. */
export function summaryOf({ items }: ImportContents) {
  return Object.fromEntries(
    items.map((item) => {
      if (!('config' in item)) return [item.path, item.reason];
      const { namespace, group, dataId, gray, content } = item.config;
      return [[namespace, group, dataId, ...(gray ? [gray.name] : [])].join('/'), content];
    }),
  );
}
