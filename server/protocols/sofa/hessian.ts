/** The draft of Hessian 2.0 that sofa-hessian 3.x speaks. Class names are only text here; none is ever looked up. */
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- An ambient declaration cannot be imported.
/// <reference path="./hessian-js.d.ts" />
import Decoder from 'hessian.js-1/lib/v2/decoder.js';
import Encoder from 'hessian.js-1/lib/v2/encoder.js';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';

export const modelPackage = 'com.alipay.sofa.registry.core.model.';
export const maxNesting = 16;
export const maxValues = 20_000;

/** An object of one of SOFARegistry's model classes. */
export interface Model {
  readonly $class: string;
  readonly $: Readonly<Record<string, unknown>>;
}

export const model = (name: string, fields: Model['$']): Model => ({ $class: modelPackage + name, $: fields });

/** A small number would otherwise be written as an int, which Java cannot put into a `Long`. */
export const long = (value: number): object => ({ $class: 'java.lang.Long', $: value });

const notPlain = (): ConfdeskError => new ConfdeskError('invalid', say('services.sofa-not-plain'));

/** Builds a tree of strings, numbers, booleans, nulls, arrays and plain objects. */
class PlainDecoder extends Decoder {
  private depth = 0;
  private values = 0;

  override read(): unknown {
    if (++this.depth > maxNesting || ++this.values > maxValues)
      throw new ConfdeskError('too-large', say('services.sofa-too-complex', { maxNesting, maxValues }));
    const value = super.read();
    this.depth--;
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    // Dates, bytes, Java exceptions, and objects with a field named __proto__.
    if (Object.getPrototypeOf(value) !== Object.prototype) throw notPlain();
    return value;
  }

  /** No client sends one. They allow cycles, and small messages that stand for huge ones. */
  protected override readRef(): never {
    throw notPlain();
  }
}

class TreeEncoder extends Encoder {
  /** The library's search for repeated objects takes quadratic time, and our messages repeat none. */
  protected override _checkRef(): boolean {
    return false;
  }
}

const encoder = new TreeEncoder();

export function encodeHessian(value: unknown): Buffer {
  return encoder.reset().write(value).get();
}

/** Throws unless the bytes are exactly one value. */
export function decodeHessian(bytes: Buffer): unknown {
  const decoder = new PlainDecoder(bytes);
  try {
    const value = decoder.read();
    if (decoder.position() === bytes.length) return value;
  } catch (error) {
    if (error instanceof ConfdeskError) throw error;
  }
  throw new ConfdeskError('invalid', say('services.sofa-not-hessian'));
}
