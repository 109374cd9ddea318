import type { Wordings } from '../wording.ts';

export const doctor = {} as const satisfies Wordings<'doctor'>;
