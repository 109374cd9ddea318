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
import { LinkedFolder } from './linked-folder.ts';
import { linkCollection, sightingCollection, type Link, type Sighting } from './model.ts';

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
      const link = { id: randomUUID(), path, namespace, encoding };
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

  setEncoding(id: string, encoding: string | undefined): Promise<void> {
    return this.turns.take(async () => {
      decoderFor(encoding);
      const folder = this.get(id);
      const link = await this.stored.update(id, () => ({ ...folder.link, encoding }));
      await folder.close();
      await this.follow(link);
    });
  }

  /** The configs and the files both stay. */
  remove(id: string): Promise<void> {
    return this.turns.take(async () => {
      await this.get(id).close();
      const sightings = this.core.collection<Sighting>(sightingCollection);
      await this.core.transaction((transaction) => {
        this.stored.write(transaction, id, undefined);
        for (const [key, { linkId }] of sightings.all())
          if (linkId === id) sightings.write(transaction, key, undefined);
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
