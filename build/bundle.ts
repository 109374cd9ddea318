import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { lazyLibraries, requireOnFirstUse } from './lazy-libraries.ts';
import { dist, root } from './paths.ts';

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Names stay, for stack traces. `keepNames` would instead redefine one at each creation of a closure, per request.
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  // The last two are native add-ons that `ws` tries and does without.
  external: ['electron', 'bufferutil', 'utf-8-validate'],
} satisfies BuildOptions;

const esm = {
  ...common,
  format: 'esm',
  // Bundled CommonJS libraries expect these.
  banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
} satisfies BuildOptions;

/** import-chunk.js says why. esbuild has no hook for the calls that it writes, so they are rewritten afterwards. */
const importChunksSafely: Plugin = {
  name: 'import-chunks-safely',
  setup: (bundler) =>
    bundler.onEnd(async ({ metafile }) => {
      const loader = await readFile(join(root, 'build/import-chunk.js'), 'utf8');
      for (const output of Object.keys(metafile?.outputs ?? {})) {
        const code = await readFile(join(root, output), 'utf8');
        const redirected = code.replaceAll('import("./', 'importChunk("./');
        // After the first line, which may be a shebang, and before any top-level await.
        if (redirected !== code)
          await writeFile(
            join(root, output),
            redirected.replace('\n', () => `\n${loader}`),
          );
      }
    }),
};

async function findWorkers(): Promise<Record<string, string>> {
  const workers: Record<string, string> = {};
  for (const file of await readdir(join(root, 'server'), { recursive: true })) {
    if (!file.endsWith('.worker.ts')) continue;
    const name = basename(file, '.ts');
    if (name in workers) throw new Error(`Two workers are named ${name}. They share one folder once built.`);
    workers[name] = join('server', file);
  }
  return workers;
}

/** Bundles one program that starts a server, with the workers beside it. */
export async function bundleProgram(source: string, outdir: string): Promise<string> {
  await build({ ...esm, outdir, entryPoints: { program: source, ...(await findWorkers()) } });
  return join(outdir, 'program.js');
}

/** Bundles everything that runs on Node, flat into dist/, and returns the source files that went in. */
export async function bundleNodeCode(): Promise<string[]> {
  const results = await Promise.all([
    build({
      ...esm,
      entryPoints: { cli: 'server/cli/main.ts', index: 'server/index.ts', desktop: 'electron/main.ts' },
      splitting: true,
      plugins: [importChunksSafely, requireOnFirstUse],
      chunkNames: '[name]-[hash]',
    }),
    // A worker shares no chunks, so that one file is all there is to unpack from the asar.
    build({ ...esm, entryPoints: await findWorkers() }),
    // A sandboxed preload must be CommonJS, and so must what `require` loads.
    build({
      ...common,
      entryPoints: { preload: 'electron/preload.ts', ...lazyLibraries },
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
    }),
  ]);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs).map((file) => join(root, file)));
}
