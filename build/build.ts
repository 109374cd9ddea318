import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dist, root } from './paths.ts';

/** Written last, so it also marks a finished build. */
const noticesFile = join(dist, 'THIRD-PARTY-NOTICES.txt');

export async function buildAll(): Promise<void> {
  // Loaded here so that a start with nothing to build skips the bundlers.
  const [{ bundleNodeCode }, { bundleRenderer }, { drawIcons }, { licenceNotices }] = await Promise.all([
    import('./bundle.ts'),
    import('./renderer.ts'),
    import('./icons.ts'),
    import('./notices.ts'),
  ]);
  await rm(dist, { recursive: true, force: true });
  const [nodeSources, rendererSources] = await Promise.all([bundleNodeCode(), bundleRenderer(), drawIcons()]);
  await writeFile(join(dist, 'package.json'), '{ "type": "module" }\n');
  await writeFile(noticesFile, await licenceNotices([...nodeSources, ...rendererSources]));
}

export async function isBuildCurrent(): Promise<boolean> {
  const changedAt = async (path: string): Promise<number> => (await stat(path).catch(() => null))?.ctimeMs ?? 0;
  const sources = ['package.json', 'package-lock.json'].map((file) => join(root, file));
  for (const folder of ['build', 'electron', 'renderer', 'server'].map((name) => join(root, name))) {
    // Folders count too: a deleted file shows only there.
    sources.push(folder, ...(await readdir(folder, { recursive: true })).map((entry) => join(folder, entry)));
  }
  return (await changedAt(noticesFile)) > Math.max(...(await Promise.all(sources.map(changedAt))));
}
