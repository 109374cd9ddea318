const bitsLog2 = 11;
const wordsPerText = 2 ** bitsLog2 / 32;
/** A longer text would set every bit anyway. */
const maxHashedLength = 64 * 1024;

/** Hashes each trigram of `text` to one bit, and sets it in the bit set that begins at `words[start]`. */
function mark(words: Int32Array, start: number, text: string): void {
  let first = text.charCodeAt(0);
  let second = text.charCodeAt(1);
  for (let at = 2; at < text.length; at++) {
    const third = text.charCodeAt(at);
    const bit = Math.imul((first << 16) ^ (second << 8) ^ third, 0x9e3779b1) >>> (32 - bitsLog2);
    const word = start + (bit >>> 5);
    words[word] = (words[word] ?? 0) | (1 << bit);
    first = second;
    second = third;
  }
}

/**
 * An index with one Bloom filter per text, over its trigrams (runs of three characters). A text that lacks one of
 * a needle's trigrams cannot contain the needle, so a search skips most texts without reading them.
 */
export class Trigrams {
  private words = new Int32Array(0);

  set(slot: number, text: string): void {
    const start = slot * wordsPerText;
    if (start >= this.words.length) {
      const grown = new Int32Array(Math.ceil(1.25 * (slot + 1)) * wordsPerText);
      grown.set(this.words);
      this.words = grown;
    }
    const tooLong = text.length > maxHashedLength;
    this.words.fill(tooLong ? -1 : 0, start, start + wordsPerText);
    if (!tooLong) mark(this.words, start, text);
  }

  /** For each slot, 1 if its text may contain `needle`, else 0. One pass over all slots beats a look-up for each. */
  mayContain(needle: string): Uint8Array {
    const { words } = this;
    const wanted = new Int32Array(wordsPerText);
    mark(wanted, 0, needle);
    const used = [...wanted.keys()].filter((word) => wanted[word] !== 0);
    const verdicts = new Uint8Array(words.length / wordsPerText).fill(1);
    for (let slot = 0; slot < verdicts.length; slot++) {
      let missing = 0;
      for (const word of used) missing |= (wanted[word] ?? 0) & ~(words[slot * wordsPerText + word] ?? 0);
      if (missing !== 0) verdicts[slot] = 0;
    }
    return verdicts;
  }
}
