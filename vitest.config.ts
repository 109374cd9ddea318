import { availableParallelism } from 'node:os';
import vue from '@vitejs/plugin-vue';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { isBuildCurrent } from './build/build.ts';
import { dist } from './build/paths.ts';

const minutes = 60_000;

/** Folders of test/ that need more than Node, each run as a project of its own, with its timeout. */
const special = {
  e2e: 2 * minutes,
  compat: 10 * minutes,
  package: 10 * minutes,
  desktop: 2 * minutes,
  windows: 10 * minutes,
};

/** Loading the server takes longer than most of these projects' files, so a process keeps its modules between them. */
const sharingModules = ['unit', 'e2e'];

/** In watch mode the source may change after this look. */
const builtWorkers = process.argv.includes('run') && (await isBuildCurrent()) ? dist : '';

// Tests trust only their own certificates, and reading a machine's bundle takes longer than starting Node does.
const ownCertificates = { NODE_EXTRA_CA_CERTS: '' };

const cacheDir = '.cache/vitest';
const experimental = { fsModuleCache: true, fsModuleCachePath: `${cacheDir}/modules` };

/** A project extends nothing, because an inherited `maxWorkers` would win over `--maxWorkers`. */
const project = (
  name: string,
  timeoutMs: number,
  files: { include: string[]; exclude?: string[] },
): TestProjectInlineConfiguration => ({
  cacheDir,
  plugins: [vue()],
  test: {
    name,
    ...files,
    isolate: !sharingModules.includes(name),
    env: { CONFDESK_BUILT_WORKERS: builtWorkers, ...(sharingModules.includes(name) && ownCertificates) },
    setupFiles: ['test/support/between-files.ts'],
    experimental,
    // Timeouts only end a hang, so they leave room for a busy two-core machine.
    testTimeout: timeoutMs,
    hookTimeout: timeoutMs,
    expect: { poll: { timeout: 20_000 } },
  },
});

export default defineConfig({
  cacheDir,
  test: {
    // Many tests mostly wait, so two cores get three workers instead of the default one.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    teardownTimeout: 30_000,
    experimental,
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
