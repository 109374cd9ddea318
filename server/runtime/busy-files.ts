/** On Windows, antivirus, an indexer or a viewer that has a file open makes renaming or removing it fail for a while. */
import * as fs from 'node:fs/promises';
import pRetry from 'p-retry';
import { systemCode } from '../model/errors.ts';

const busyCodes = new Set<string | undefined>(['EPERM', 'EBUSY', 'EACCES']);
/** About five seconds in all. */
const schedule = { retries: 11, minTimeout: 10, maxTimeout: 1000 };

function retryWhileBusy(step: () => Promise<void>): Promise<void> {
  return pRetry(step, { ...schedule, shouldRetry: ({ error }) => busyCodes.has(systemCode(error)) });
}

export const renameFile = (from: string, to: string): Promise<void> => retryWhileBusy(() => fs.rename(from, to));

/** Does nothing if the file is missing. */
export const removeFile = (path: string): Promise<void> => retryWhileBusy(() => fs.rm(path, { force: true }));
