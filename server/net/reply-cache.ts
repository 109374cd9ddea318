/**
 * What has been encoded lately, by its source, so that the replies to many clients share one copy. The garbage
 * collector bounds it: an encoding stays for as long as a reply holds it, and after that until memory is wanted.
 */
export class Encodings<Source extends object, Encoded extends object> {
  private readonly known = new WeakMap<Source, WeakRef<Encoded>>();

  /** `source` must never change. */
  of(source: Source, encode: () => Encoded): Encoded {
    const known = this.known.get(source)?.deref();
    if (known) return known;
    const encoded = encode();
    this.known.set(source, new WeakRef(encoded));
    return encoded;
  }
}
