/** The package has no types. These are the members that are used or overridden. */
declare module 'hessian.js-1/lib/v2/decoder.js' {
  export default class Decoder {
    constructor(bytes: Buffer);
    read(): unknown;
    position(): number;
    protected readRef(): unknown;
  }
}

declare module 'hessian.js-1/lib/v2/encoder.js' {
  export default class Encoder {
    reset(): this;
    write(value: unknown): this;
    /** A copy of what was written. */
    get(): Buffer;
    protected _checkRef(value: object): boolean;
  }
}
