import { LRUCache } from 'lru-cache';
import { md5Of } from '../../md5.ts';

/** Lets the many clients of one thread share one copy of equal content, and hash it once. */
export class ContentPool {
  private readonly known = new LRUCache<string, { content: string; md5: string }>({
    max: 1000,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ content }) => content.length + 1,
    memoMethod: (content) => ({ content, md5: md5Of(content) }),
  });

  intern(content: string): string {
    return this.known.memo(content).content;
  }

  md5Of(content: string | null): string {
    return content === null ? md5Of(content) : this.known.memo(content).md5;
  }
}
