/**
 * One rule decides: a file is published when it is saved while the config still holds the file's previous content.
 * In every other case the two stay as they are, and differ until the user picks one.
 */
import type { Collection, Transaction } from '../../core/collection.ts';
import type { ConfigEditor } from '../../core/configs/editor.ts';
import type { Core } from '../../core/index.ts';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import type { PortableConfig } from '../../model/transfer.ts';
import type { ConfigFile } from './folder-reader.ts';
import { sightingCollection, type Sighting } from './model.ts';

export const linkAuthor = { via: 'linked-folder' };

/** The bytes count too, because a config may still hold the byte-order mark of its file. */
export const holdsContentOf = (configMd5: string | undefined, last: Sighting | undefined): boolean =>
  configMd5 === last?.md5 || (configMd5 !== undefined && configMd5 === last?.bytesMd5);

/** Goes by the bytes, so that reading a file in another way never passes for a save. */
export const isUnsaved = (file: ConfigFile, last: Sighting): boolean =>
  last.bytesMd5 === undefined ? [file.bytesMd5, file.md5].includes(last.md5) : last.bytesMd5 === file.bytesMd5;

/** A file must not undo a change of type or description that was made here. */
export function publishFile(editor: ConfigEditor, config: PortableConfig): void {
  editor.publish(editor.get(config)?.formal ? { ...config, details: undefined } : config);
}

/** The sightings of one link. */
export class Sightings {
  private readonly stored: Collection<Sighting>;

  constructor(
    core: Core,
    private readonly linkId: string,
  ) {
    this.stored = core.collection(sightingCollection);
  }

  all(): Sighting[] {
    return [...this.stored.all().values()].filter(({ linkId }) => linkId === this.linkId);
  }

  keysByPath(): Map<string, ConfigKey> {
    return new Map(this.all().map(({ path, key }) => [path, key]));
  }

  get(key: ConfigKey): Sighting | undefined {
    return this.stored.get(this.idOf(key));
  }

  write(transaction: Transaction, key: ConfigKey, sighting: Sighting | undefined): void {
    this.stored.write(transaction, this.idOf(key), sighting);
  }

  of({ placed: { key, path }, md5, bytesMd5 }: ConfigFile, held: boolean): Sighting {
    return { linkId: this.linkId, key: keyOf(key), path, md5, held, ...(bytesMd5 !== md5 && { bytesMd5 }) };
  }

  /** Applies the rule to a file's new content, and returns the sighting to save with it. */
  offer(editor: ConfigEditor, file: ConfigFile, config: PortableConfig): Sighting {
    const current = editor.get(config)?.formal?.md5;
    const last = this.get(config);
    const follows = holdsContentOf(current, last);
    if (follows) publishFile(editor, config);
    const isEqual = current === file.md5 || current === file.bytesMd5;
    return this.of(file, !follows && !isEqual && (last?.md5 !== file.md5 || last.held));
  }

  private idOf(key: ConfigKey): string {
    return JSON.stringify([this.linkId, keyId(key)]);
  }
}
