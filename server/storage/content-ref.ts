import { hash } from 'node:crypto';
import type { ContentRef } from '../model/config.ts';

/** 144 bits of SHA-256. */
const hashCharacters = 24;

export function describeContent(text: string): ContentRef {
  const bytes = Buffer.from(text);
  return {
    hash: hash('sha256', bytes, 'base64url').slice(0, hashCharacters),
    md5: hash('md5', bytes),
    size: bytes.length,
  };
}
