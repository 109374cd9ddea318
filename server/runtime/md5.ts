import { hash } from 'node:crypto';

/** As Nacos and Polaris compute it: of the UTF-8 bytes, and empty for a config that does not exist. */
export function md5Of(content: string | Uint8Array | null): string {
  return content === null ? '' : hash('md5', content);
}
