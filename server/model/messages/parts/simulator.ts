import type { Wordings } from '../wording.ts';

export const simulator = {} as const satisfies Wordings<'simulator'>;
