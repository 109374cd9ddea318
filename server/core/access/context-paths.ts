import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection } from '../collection.ts';

export const defaultContextPath = '/nacos';
const segmentPattern = /^(?!\.+$)[\w.~-]+$/;
const maxLength = 200;

/** A context path as it is stored: with one leading slash and no final one, and `/` for none. */
export function contextPathOf(text: string): string {
  const segments = text.trim().split('/').filter(Boolean);
  if (text.length > maxLength || !segments.every((segment) => segmentPattern.test(segment))) {
    throw new ConfdeskError('invalid', say('access.bad-context-path'), { field: 'contextPath' });
  }
  return `/${segments.join('/')}`;
}

/** The prefixes under which the Nacos HTTP API is served besides `/nacos`. */
export class ContextPaths {
  private readonly stored: Collection<true>;
  private forThisRun: readonly string[] = [];

  constructor(store: Storage, changes: Changes) {
    this.stored = new Collection(store, 'context-paths');
    this.stored.onChange(() => changes.mark('settings'));
  }

  /** Those that the user saved. */
  saved(): string[] {
    return [...this.stored.all().keys()].sort();
  }

  /** The saved ones and those for this run. */
  all(): string[] {
    return [...new Set([...this.forThisRun, ...this.stored.all().keys()])];
  }

  serves(text: string): boolean {
    const path = contextPathOf(text);
    return path === defaultContextPath || this.all().includes(path);
  }

  /** Serves it from now on, also after a restart. */
  async add(text: string): Promise<void> {
    const path = contextPathOf(text);
    if (path !== defaultContextPath) await this.stored.update(path, () => true);
  }

  async remove(text: string): Promise<void> {
    await this.stored.update(contextPathOf(text), () => undefined);
  }

  serveForThisRun(paths: readonly string[]): void {
    this.forThisRun = paths.map(contextPathOf);
  }
}
