import { hasDisplay } from '../server/cli/electron-binary.ts';
import { fetchElectronIfNeeded } from './background-download.ts';
import { buildAll, isBuildCurrent } from './build.ts';
import { root } from './paths.ts';

// An unchanged build is left alone: a running server loads its features from it.
if (!(await isBuildCurrent())) {
  console.error('Building Confdesk.');
  await buildAll();
}

if (hasDisplay()) await fetchElectronIfNeeded(root, 15_000);
