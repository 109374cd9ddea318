// `npm run fetch-electron`, and the process that `npm start` leaves running while the console is in the browser.
import { parseArgs } from 'node:util';
import { describeFailure } from '../server/model/errors.ts';
import { rememberFailedDownload } from './failed-download.ts';
import { fetchElectron } from './fetch-electron.ts';
import { root } from './paths.ts';

const { root: packageRoot, 'stall-seconds': stallSeconds } = parseArgs({
  options: { root: { type: 'string', default: root }, 'stall-seconds': { type: 'string', default: '60' } },
}).values;

console.error('Downloading Electron for the desktop window.');
try {
  await fetchElectron({ packageRoot, stallMs: Number(stallSeconds) * 1000, log: console.error });
  console.error('Electron is ready. From now on, `npm start` opens the window.');
} catch (error) {
  rememberFailedDownload(packageRoot, process.env);
  // `fetch` says only "fetch failed", and keeps the reason in its cause.
  const reason = describeFailure((error instanceof Error ? error.cause : undefined) ?? error);
  console.error(`Electron could not be downloaded: ${reason}`);
  console.error('Set ELECTRON_MIRROR or HTTPS_PROXY and start again, or retry with `npm run fetch-electron`.');
  process.exit(1);
}
