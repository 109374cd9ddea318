import { join, resolve } from 'node:path';
import { build, type Plugin } from 'vite';
import { root } from './paths.ts';

/** Builds the console into dist/renderer and returns the source files that went in, fonts included. */
export async function bundleRenderer(): Promise<string[]> {
  const sources: string[] = [];
  const listSources: Plugin = {
    name: 'list-sources',
    generateBundle(_options, bundle) {
      for (const output of Object.values(bundle)) {
        if (output.type === 'chunk') sources.push(...output.moduleIds);
        else sources.push(...output.originalFileNames.map((file) => resolve(this.environment.config.root, file)));
      }
    },
  };
  const configFile = join(root, 'build/vite.config.ts');
  await build({ configFile, logLevel: 'warn', plugins: [listSources] });
  return sources;
}
