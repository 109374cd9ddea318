import type { Wordings } from '../wording.ts';

export const storage = {} as const satisfies Wordings<'storage'>;
