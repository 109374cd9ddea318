import type { Wordings } from '../wording.ts';

export const services = {} as const satisfies Wordings<'services'>;
