import type { Wordings } from '../wording.ts';

export const net = {} as const satisfies Wordings<'net'>;
