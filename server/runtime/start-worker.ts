import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/**
 * Starts a `*.worker.ts` file in a thread, from the bundle or from source. The caller terminates it.
 *
 *     startWorker(new URL('./scan.worker.ts', import.meta.url), { workerData })
 */
export function startWorker(source: URL, options: WorkerOptions = {}): Worker {
  // A thread inherits the host's flags by default, and refuses some of them, such as `--input-type`.
  const settings = { execArgv: [], ...options };
  const builtName = `${basename(fileURLToPath(source), '.ts')}.js`;

  if (import.meta.url.endsWith('.ts')) {
    // A built worker starts in a tenth of the time, so the tests name the folder of a build that is up to date.
    const build = process.env.CONFDESK_BUILT_WORKERS;
    if (build && existsSync(join(build, builtName))) return new Worker(join(build, builtName), settings);
    // A thread gets none of the host's loaders, so it registers its own.
    const loader = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(${JSON.stringify(source.href)})))`;
    return new Worker(loader, { ...settings, eval: true });
  }

  // Threads cannot read from inside Electron's archive, so the package keeps workers beside it.
  const folder = import.meta.dirname.replace(/\.asar(?=[\\/]dist$)/, '.asar.unpacked');
  return new Worker(join(folder, builtName), settings);
}
