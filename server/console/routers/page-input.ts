import * as z from 'zod';

/** Which part of a long list a view wants. */
export const pageInput = z.object({ text: z.string().default(''), page: z.int().min(0).default(0) });
