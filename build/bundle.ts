import { chmod, readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { build, type OutputOptions, type Plugin } from 'rolldown';
import { takeOnlyUsedBuiltins } from './builtins.ts';
import { chunksOfUsualRuns } from './chunks.ts';
import { dropChineseMessages } from './english-only.ts';
import { lazyLibraries, requireOnFirstUse } from './lazy-libraries.ts';
import { dist, root } from './paths.ts';

/** sql.js reads its engine from beside its own code. The build that holds it as text starts more slowly. */
const copySqliteEngine: Plugin = {
  name: 'copy-sqlite-engine',
  async moduleParsed({ id }) {
    if (basename(id) !== 'sql-wasm.js') return;
    const fileName = 'sql-wasm.wasm';
    this.emitFile({ type: 'asset', fileName, source: await readFile(join(dirname(id), fileName)) });
  },
};

/** Returns the source files that went in. */
async function bundle(input: Record<string, string>, output: OutputOptions, plugins: Plugin[] = []): Promise<string[]> {
  const result = await build({
    input,
    plugins: [...plugins, dropChineseMessages, copySqliteEngine],
    cwd: root,
    platform: 'node',
    preserveEntrySignatures: 'allow-extension',
    // chunks.ts puts modules together on purpose, whether or not they are imported late.
    checks: { bundlerTimings: false, ineffectiveDynamicImport: false },
    // The last two are native add-ons that `ws` tries and does without.
    external: ['electron', 'bufferutil', 'utf-8-validate'],
    transform: {
      target: 'node20.19',
      // Bundled CommonJS libraries expect these.
      define: output.format === 'cjs' ? {} : { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
    },
    output: {
      dir: dist,
      // Compressing inlines functions, whose closures then keep their caller's variables alive, such as a whole reply.
      // Functions keep their names, for stack traces.
      minify: { compress: false, mangle: { keepNames: true } },
      // One wide character would double a whole file's size in memory.
      charset: 'ascii',
      comments: false,
      ...output,
    },
  });
  return result.output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

/** import-chunk.js says why. */
const importChunksSafely: Plugin = {
  name: 'import-chunks-safely',
  async renderChunk(code) {
    const redirected = code.replaceAll('import("./', 'importChunk("./');
    if (redirected === code) return null;
    const loader = await readFile(join(root, 'build/import-chunk.js'), 'utf8');
    // After a shebang, and before any top-level await.
    return redirected.replace(/^(#!.*\n)?/, (shebang) => shebang + loader);
  },
};

/** A worker shares no chunks, so that one file is all there is to unpack from the asar. */
async function bundleWorkers(dir: string): Promise<string[]> {
  const files = (await readdir(join(root, 'server'), { recursive: true })).filter((one) => one.endsWith('.worker.ts'));
  const names = files.map((file) => basename(file, '.ts'));
  const twin = names.find((name, index) => names.indexOf(name) < index);
  if (twin) throw new Error(`Two workers are named ${twin}. They share one folder once built.`);
  const bundling = files.map((file) =>
    bundle({ [basename(file, '.ts')]: join(root, 'server', file) }, { dir, codeSplitting: false }),
  );
  return (await Promise.all(bundling)).flat();
}

/** Bundles one program that starts a server, with the workers beside it. */
export async function bundleProgram(source: string, dir: string): Promise<string> {
  await Promise.all([bundle({ program: source }, { dir, codeSplitting: false }), bundleWorkers(dir)]);
  return join(dir, 'program.js');
}

/** Bundles everything that runs on Node, flat into dist/, and returns the source files that went in. */
export async function bundleNodeCode(): Promise<string[]> {
  const entries = { cli: './server/cli/main.ts', index: './server/index.ts', desktop: './electron/main.ts' };
  // A sandboxed preload must be CommonJS, and so must what `require` loads.
  const commonJs = Object.entries({ preload: './electron/preload.ts', ...lazyLibraries });
  const sources = await Promise.all([
    bundle(entries, { codeSplitting: { groups: [chunksOfUsualRuns()] } }, [
      importChunksSafely,
      requireOnFirstUse,
      takeOnlyUsedBuiltins,
    ]),
    bundleWorkers(dist),
    ...commonJs.map(([name, source]) => bundle({ [name]: source }, { format: 'cjs', entryFileNames: '[name].cjs' })),
  ]);
  await chmod(join(dist, 'cli.js'), 0o755);
  return sources.flat();
}
