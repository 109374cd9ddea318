import type { Wordings } from '../wording.ts';

export const demo = {} as const satisfies Wordings<'demo'>;
