import { availableParallelism } from 'node:os';
import vue from '@vitejs/plugin-vue';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const minutes = 60_000;

/** Folders of test/ that need more than Node, each run as a project of its own, with its timeout. */
const special = { e2e: 2 * minutes, compat: 10 * minutes, package: 10 * minutes, desktop: 2 * minutes };

const project = (
  name: string,
  timeoutMs: number,
  files: { include: string[]; exclude?: string[] },
): TestProjectInlineConfiguration => ({
  extends: true,
  test: { name, ...files, testTimeout: timeoutMs, hookTimeout: timeoutMs },
});

export default defineConfig({
  cacheDir: '.cache/vitest',
  plugins: [vue()],
  test: {
    // Timeouts only end a hang, so they leave room for a busy two-core machine.
    expect: { poll: { timeout: 20_000 } },
    // Many tests mostly wait, so two cores get two workers instead of the default one.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    teardownTimeout: 30_000,
    projects: [
      project('unit', minutes, {
        include: ['test/**/*.test.ts'],
        exclude: Object.keys(special).map((folder) => `test/${folder}/**`),
      }),
      ...Object.entries(special).map(([folder, timeoutMs]) =>
        project(folder, timeoutMs, { include: [`test/${folder}/**/*.test.ts`] }),
      ),
    ],
  },
});
