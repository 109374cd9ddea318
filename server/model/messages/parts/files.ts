import type { Wordings } from '../wording.ts';

export const files = {} as const satisfies Wordings<'files'>;
