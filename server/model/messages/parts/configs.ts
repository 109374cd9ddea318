import type { Wordings } from '../wording.ts';

export const configs = {} as const satisfies Wordings<'configs'>;
