import type { Wordings } from '../wording.ts';

export const links = {} as const satisfies Wordings<'links'>;
