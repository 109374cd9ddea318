import { randomUUID } from 'node:crypto';

export const group = 'CONFDESK_BENCH';
export const dataIds = Array.from({ length: 1000 }, (_, n) => `key-${n}`);

export interface Content {
  text: string;
  formEncoded: string;
}

const run = randomUUID().slice(0, 8);
const settings = Array.from({ length: 40 }, (_, n) => `shop.service${n}.url=http://10.0.0.${n}:8080/api\n`)
  .join('')
  .slice(0, 1000);
const encodedSettings = encodeURIComponent(settings);
let revision = 0;

/** 1 KB of properties that no server has seen before. Only its last line needs encoding anew. */
export function newContent(): Content {
  const stamp = `${run}-${String(++revision).padStart(12, '0')}`;
  return { text: `${settings}\nv=${stamp}`, formEncoded: `${encodedSettings}%0Av%3D${stamp}` };
}

export function expectContent(dataId: string, actual: unknown, expected: Content): void {
  if (actual !== expected.text) throw new Error(`Wrong content for ${dataId}: ...${String(actual).slice(-60)}`);
}
