const bitsLog2 = 11;
const wordsPerText = 2 ** bitsLog2 / 32;
/** A longer text would set every bit anyway. */
const maxHashedLength = 64 * 1024;

function bitAt(text: string, at: number): number {
  const trigram = (text.charCodeAt(at) << 16) ^ (text.charCodeAt(at + 1) << 8) ^ text.charCodeAt(at + 2);
  return Math.imul(trigram, 0x9e3779b1) >>> (32 - bitsLog2);
}

/** For each text, one bit for each run of three characters in it. That rules most texts out without reading them. */
export class Trigrams {
  private words = new Int32Array(0);

  set(slot: number, text: string): void {
    const start = slot * wordsPerText;
    if (start >= this.words.length) {
      const grown = new Int32Array(2 * (start + wordsPerText));
      grown.set(this.words);
      this.words = grown;
    }
    const tooLong = text.length > maxHashedLength;
    const words = this.words.fill(tooLong ? -1 : 0, start, start + wordsPerText);
    for (let at = 0; !tooLong && at + 2 < text.length; at++) {
      const bit = bitAt(text, at);
      const word = start + (bit >>> 5);
      words[word] = (words[word] ?? 0) | (1 << bit);
    }
  }

  /** The test is false only for texts that cannot hold `needle`. */
  mayHold(needle: string): (slot: number) => boolean {
    const bits = Array.from({ length: Math.max(0, needle.length - 2) }, (_, at) => bitAt(needle, at));
    return (slot) => bits.every((bit) => ((this.words[slot * wordsPerText + (bit >>> 5)] ?? 0) & (1 << bit)) !== 0);
  }
}
