import { LRUCache } from 'lru-cache';
import type { ContentRef } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

const recentCharacters = 64 * 1024 * 1024;
/** Also bounds the number of small texts. */
const entryOverhead = 1024;

/** All text that is served or drafted, and for undo and history some that was lately. */
export class Texts {
  private readonly live = new Map<string, { readonly text: string; uses: number }>();
  private readonly recent = new LRUCache<string, string>({
    maxSize: recentCharacters,
    sizeCalculation: (text) => text.length + entryOverhead,
  });

  readonly text = ({ hash }: ContentRef): string => {
    const text = this.live.get(hash)?.text ?? this.recent.get(hash);
    if (text === undefined) throw new ConfdeskError('not-found', say('configs.text-gone'));
    return text;
  };

  has({ hash }: ContentRef): boolean {
    return this.live.has(hash) || this.recent.has(hash);
  }

  /** `text` may be left out if the content is known. */
  retain(content: ContentRef, text: string | undefined): void {
    const known = this.live.get(content.hash);
    if (known) known.uses++;
    else this.live.set(content.hash, { text: text ?? this.text(content), uses: 1 });
  }

  release({ hash }: ContentRef): void {
    const known = this.live.get(hash);
    if (!known || --known.uses > 0) return;
    this.live.delete(hash);
    this.recent.set(hash, known.text);
  }

  remember({ hash }: ContentRef, text: string): void {
    this.recent.set(hash, text);
  }
}
