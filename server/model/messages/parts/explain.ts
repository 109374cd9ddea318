import type { Wordings } from '../wording.ts';

export const explain = {} as const satisfies Wordings<'explain'>;
