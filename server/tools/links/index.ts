import { randomUUID } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import type { Collection } from '../../core/collection.ts';
import type { Core } from '../../core/index.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { decoderFor } from '../../runtime/text.ts';
import { Turns } from '../../runtime/turns.ts';
import { diskFailure } from '../../transfer/disk-failure.ts';
import { listFolder } from '../../transfer/sources/folder.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { previewEncoding, type EncodingPreview } from './encoding-change.ts';
import { LinkedFolder } from './linked-folder.ts';
import { linkCollection, type Link } from './model.ts';
import { Sightings } from './sightings.ts';

/** Folders whose files are published when they are saved. */
export class Links implements Tool {
  /** Resolves once what was saved while the server was away is published. */
  readonly resumed: Promise<unknown>;
  private readonly core: Core;
  private readonly stored: Collection<Link>;
  private readonly folders = new Map<string, LinkedFolder>();
  private readonly turns = new Turns();
  private closed = false;

  constructor({ core }: ToolHost) {
    this.core = core;
    this.stored = core.collection(linkCollection);
    this.stored.onChange((id) => void this.folders.get(id)?.scan());
    this.resumed = Promise.all([...this.stored.all().values()].map((link) => this.follow(link)));
  }

  list(): LinkedFolder[] {
    return [...this.folders.values()];
  }

  get(id: string): LinkedFolder {
    const folder = this.folders.get(id);
    if (!folder) throw new ConfdeskError('not-found', say('links.gone'));
    return folder;
  }

  /** Publishes the files that have no config yet. A config that exists and differs is left alone. */
  add({ path: given, namespace, encoding }: Omit<Link, 'id'>): Promise<LinkedFolder> {
    return this.turns.take(async () => {
      decoderFor(encoding);
      const path = await realpath(given).catch((error: unknown) => {
        throw diskFailure(given, error, 'read');
      });
      await listFolder(path, 2);
      const link: Link = { id: randomUUID(), path, namespace, ...(encoding !== undefined && { encoding }) };
      if (this.list().some(({ link: other }) => other.path === path && other.namespace === namespace)) {
        throw new ConfdeskError('exists', say('links.exists', { path, namespace }), { path });
      }
      await this.core.transaction((transaction) => {
        this.core.namespaces.ensure(transaction, namespace);
        this.stored.write(transaction, link.id, link);
      });
      await this.follow(link);
      return this.get(link.id);
    });
  }

  previewEncoding(id: string, encoding: string, paths?: readonly string[]): Promise<EncodingPreview> {
    return previewEncoding(this.core, this.get(id).link, encoding, paths);
  }

  /** The configs and the files both stay. */
  remove(id: string): Promise<void> {
    return this.turns.take(async () => {
      await this.get(id).close();
      const sightings = new Sightings(this.core, id);
      await this.core.transaction((transaction) => {
        this.stored.write(transaction, id, undefined);
        for (const { key } of sightings.all()) sightings.write(transaction, key, undefined);
      });
      this.folders.delete(id);
      this.core.changes.mark('links');
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.list().map((folder) => folder.close()));
  }

  private async follow(link: Link): Promise<void> {
    if (this.closed) return;
    const folder = new LinkedFolder(this.core, link);
    this.folders.set(link.id, folder);
    await folder.scan();
  }
}
