/**
 * Caches the encoded form of a value, so that replies to many clients share one copy of its bytes. Entries are weak
 * references and need no size limit: one lives while a reply uses it, and may be garbage-collected afterwards.
 */
export class ReplyCache<Source extends object, Encoded extends object> {
  private readonly cached = new WeakMap<Source, WeakRef<Encoded>>();

  /** `source` must never change. */
  of(source: Source, encode: () => Encoded): Encoded {
    const cached = this.cached.get(source)?.deref();
    if (cached) return cached;
    const encoded = encode();
    this.cached.set(source, new WeakRef(encoded));
    return encoded;
  }
}
