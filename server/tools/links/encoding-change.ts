/** Reading a link's files in another encoding, as a plan: only the files that the user picks are read anew. */
import { isDeepStrictEqual } from 'node:util';
import type { Transaction } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import { refuseMovedOn, type Purpose } from '../../core/plans/plan.ts';
import { keyId } from '../../model/config-key.ts';
import { inSlices } from '../../runtime/slices.ts';
import { FolderReader, type ConfigFile, type Look } from './folder-reader.ts';
import { linkCollection, type Link, type Sighting } from './model.ts';
import { linkAuthor, Sightings } from './sightings.ts';

export interface EncodingRow {
  readonly path: string;
  /** The start of its text outside ASCII. Absent where it is not text in that encoding. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  readonly picked: boolean;
  /** False if its config was edited here, and stays as it is. */
  readonly publishes: boolean;
}

export interface EncodingPreview {
  /** What `Plans.confirm` takes. */
  readonly plan: string;
  /** The files that the encoding would read differently. */
  readonly rows: readonly EncodingRow[];
}

function sampleOf(file: ConfigFile | undefined): string | undefined {
  const text = file?.config?.content;
  const start = Math.max(0, (text?.search(/[^\0-~]/) ?? 0) - 10);
  return text
    ?.slice(start, start + 60)
    .replace(/\s+/g, ' ')
    .toWellFormed();
}

/** Without `paths`, the files that cannot be read now are picked, and those that can are left alone. */
export async function previewEncoding(
  core: Core,
  link: Link,
  encoding: string,
  paths?: readonly string[],
): Promise<EncodingPreview> {
  const sightings = new Sightings(core, link.id);
  const readAs = async (each: Link): Promise<Look['configs']> =>
    (await new FolderReader(each, () => sightings.keysByPath()).look())?.configs ?? new Map();
  const forAll: Link = { id: link.id, path: link.path, namespace: link.namespace, encoding };
  const [now, anew] = await Promise.all([readAs(link), readAs(forAll)]);
  const chosen = paths && new Set(paths);
  const differing = [...new Map([...now, ...anew])]
    .filter(([id]) => now.get(id)?.md5 !== anew.get(id)?.md5)
    .map(([id, { placed }]) => ({
      id,
      path: placed.path,
      picked: anew.has(id) && (chosen?.has(placed.path) ?? !now.has(id)),
    }));
  const picked = differing.filter((each) => each.picked);
  const exceptions = Object.fromEntries(picked.map(({ path }) => [path, encoding]));
  const next =
    picked.length === differing.length ? forAll : { ...link, fileEncodings: { ...link.fileEncodings, ...exceptions } };

  const wanted = next === forAll ? anew : await readAs(next);
  const files = picked.flatMap(({ id }) => wanted.get(id) ?? []);
  const keys = files.map(({ placed }) => placed.key);
  const seen = keys.map((key) => sightings.get(key));
  const sighted: (Sighting | undefined)[] = [];
  const links = core.collection<Link>(linkCollection);
  const move = (transaction: Transaction, purpose: Purpose): void => {
    const [from, to, toSightings] = purpose === 'apply' ? [link, next, sighted] : [next, link, seen];
    const hasMovedOn = !isDeepStrictEqual(links.read(transaction, link.id), from);
    refuseMovedOn({ name: (path: string) => path }, hasMovedOn ? [link.path] : [], purpose);
    links.write(transaction, link.id, to);
    keys.forEach((key, index) => sightings.write(transaction, key, toSightings[index]));
  };
  const { id: plan, plan: steps } = await core.edits.preview(
    keys,
    (editor) => inSlices(files, (file) => sighted.push(file.config && sightings.offer(editor, file, file.config))),
    { author: linkAuthor, onConfirm: (each) => move(each, 'apply'), onUndo: (each) => move(each, 'undo') },
  );
  const published = new Set(steps.map(({ target }) => keyId(target)));
  const rows = differing.map(({ id, ...row }) => ({
    ...row,
    before: sampleOf(now.get(id)),
    after: sampleOf(anew.get(id)),
    publishes: published.has(id),
  }));
  return { plan, rows };
}
