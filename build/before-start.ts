import { hasDisplay } from '../server/cli/electron-binary.ts';
import { buildAll, isBuildCurrent } from './build.ts';
import { fetchElectronOnce } from './fetch-electron.ts';
import { root } from './paths.ts';

// An unchanged build is left alone: a running server loads its features from it.
if (!(await isBuildCurrent())) {
  console.error('Building Confdesk.');
  await buildAll();
}

if (hasDisplay()) await fetchElectronOnce({ packageRoot: root, deadlineMs: 120_000, log: console.error });
