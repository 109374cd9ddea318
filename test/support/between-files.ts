/** Runs anew for each test file. Files share a process and its modules, so each must leave them as it found them. */
import { afterAll, vi } from 'vitest';
import { closeBrowser } from '../e2e/shared-browser.ts';

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  await closeBrowser();
});
