// Installs the dependencies when some are missing. It runs before any exists, so it is plain JavaScript on Node alone.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));

/**
 * @param {string} folder
 * @returns {{ version?: string, engines?: { node: string }, devDependencies?: Record<string, string> }}
 */
function readManifest(folder) {
  const file = join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** @param {string} sentence */
function fail(sentence) {
  console.error(sentence);
  process.exit(1);
}

const { engines, devDependencies = {} } = readManifest(root);

// The supported versions are the ones that can `require` an ES module, which Electron's installer does.
if (!process.features.require_module) {
  fail(`Confdesk needs Node ${engines?.node ?? ''}, and this is ${process.versions.node}.`);
}

// npm writes this file last, so an interrupted install lacks it.
const finished = existsSync(join(root, 'node_modules/.package-lock.json'));
const current = Object.entries(devDependencies).every(
  ([name, version]) => readManifest(join(root, 'node_modules', name)).version === version,
);

// `npm ci` empties the folder first, and a linked one belongs to another checkout.
const linked = lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();

if (!(finished && current) && !linked) {
  console.error('Installing dependencies. This happens once.');
  // The flags undo what an outer `npm install -g --omit=dev` or `npm pack --dry-run` hands down in the environment.
  // Scripts stay off because ours would call this file again, and no dependency needs its own.
  const command =
    'npm ci --include=dev --global=false --location=project --dry-run=false --ignore-scripts --no-audit --no-fund --loglevel=error';
  // npm's output goes to stderr: `npm pack --json` owns stdout.
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) fail('The dependencies could not be installed. The first run needs to reach an npm registry.');
}
