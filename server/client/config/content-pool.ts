import { LRUCache } from 'lru-cache';
import { md5Of } from '../../runtime/md5.ts';

const maxSize = 32 * 1024 * 1024;
/** Smaller answers would mostly push out each other. */
const largeBytes = 16 * 1024;

/** Lets the many clients of one thread share one copy of equal content, and decode and hash it once. */
export class ContentPool {
  private readonly known = new LRUCache<string, { content: string; md5: string }>({
    max: 1000,
    maxSize,
    sizeCalculation: ({ content }) => content.length + 1,
    memoMethod: (content) => ({ content, md5: md5Of(content) }),
  });
  private readonly answersByLength = new LRUCache<number, { bytes: Buffer; decoder: unknown; value: unknown }>({
    maxSize,
    sizeCalculation: ({ bytes }) => bytes.length,
  });

  /** Comparing a megabyte is far quicker than decoding it. The value is shared, so nobody may change it. */
  decode<Value>(bytes: Buffer, decoder: (bytes: Buffer) => Value): Value {
    if (bytes.length < largeBytes) return decoder(bytes);
    const earlier = this.answersByLength.get(bytes.length);
    if (earlier?.decoder === decoder && earlier.bytes.equals(bytes)) return earlier.value as Value;
    const value = decoder(bytes);
    this.answersByLength.set(bytes.length, { bytes, decoder, value });
    return value;
  }

  intern(content: string): string {
    return this.known.memo(content).content;
  }

  md5Of(content: string | null): string {
    return content === null ? md5Of(content) : this.known.memo(content).md5;
  }
}
