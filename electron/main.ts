import electron from 'electron';
import { startServer } from '../server/index.ts';
import { runDesktop } from './desktop.ts';

// Not awaited: Electron becomes ready only after this module has finished loading.
void runDesktop(electron, {
  args: process.argv.slice(1),
  platform: process.platform,
  process,
  bundleDir: import.meta.dirname,
  startServer,
});
