import type { Wordings } from '../wording.ts';

export const transfer = {} as const satisfies Wordings<'transfer'>;
