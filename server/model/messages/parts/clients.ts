import type { Wordings } from '../wording.ts';

export const clients = {} as const satisfies Wordings<'clients'>;
