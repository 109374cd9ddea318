import type { Wordings } from '../wording.ts';

export const formats = {} as const satisfies Wordings<'formats'>;
