import { randomBytes, timingSafeEqual } from 'node:crypto';

export const LINK_LIFETIME_MS = 15 * 60_000;
const MAX_UNUSED_CODES = 100;

/** The console's bearer token, and the one-use codes that a browser exchanges for it. */
export class TokenKeeper {
  private readonly expiryByCode = new Map<string, number>();

  constructor(
    private readonly token: string,
    private readonly now: () => number,
  ) {}

  accepts(token: string): boolean {
    const [given, expected] = [Buffer.from(token), Buffer.from(this.token)];
    return given.length > 0 && given.length === expected.length && timingSafeEqual(given, expected);
  }

  createCode(): string {
    for (const oldest of this.expiryByCode.keys()) {
      if (this.expiryByCode.size < MAX_UNUSED_CODES) break;
      this.expiryByCode.delete(oldest);
    }
    const code = randomBytes(16).toString('hex');
    this.expiryByCode.set(code, this.now() + LINK_LIFETIME_MS);
    return code;
  }

  /** The token, or undefined if the code is unknown, used or expired. */
  redeem(code: string): string | undefined {
    const expiry = this.expiryByCode.get(code) ?? 0;
    this.expiryByCode.delete(code);
    return this.now() < expiry ? this.token : undefined;
  }
}
