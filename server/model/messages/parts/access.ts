import type { Wordings } from '../wording.ts';

export const access = {} as const satisfies Wordings<'access'>;
