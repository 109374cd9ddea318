import { chunkOverheadBytes } from './memory-budget.ts';

/** Finds the frames in a stream's chunks, for formats whose frames begin by declaring their length. */
export abstract class FrameSplitter {
  private chunks: Buffer[] = [];
  private size = 0;
  private needed = 0;

  /** The memory that an unfinished frame takes. */
  get heldBytes(): number {
    return this.size + this.chunks.length * chunkOverheadBytes;
  }

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < this.needed) return;

    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    this.needed = 0;
    while (rest.length > 0) {
      const length = this.lengthOf(rest);
      if (rest.length < length) {
        this.needed = length;
        break;
      }
      this.take(rest, length);
      rest = rest.subarray(length);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.size = rest.length;
  }

  /** The length of the frame that `bytes` begin with or, if they are too few to tell, how many it takes to tell. */
  protected abstract lengthOf(bytes: Buffer): number;

  /** The first `length` of `bytes` are a whole frame. */
  protected abstract take(bytes: Buffer, length: number): void;
}
