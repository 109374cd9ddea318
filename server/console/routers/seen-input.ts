import * as z from 'zod';
import { configKeyInput } from '../trpc.ts';

/** The configs as a page showed them, from the query that drew it. A change that comes without them is not checked. */
export const seenInput = {
  seen: z
    .array(configKeyInput.extend({ ignoreDraft: z.boolean().optional(), fingerprint: z.string() }))
    .readonly()
    .optional(),
};
