import type { Wordings } from '../wording.ts';

export const remotes = {} as const satisfies Wordings<'remotes'>;
