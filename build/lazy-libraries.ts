/**
 * Node loads all that a module imports before it runs any of it, at about 3 ms for each 100 KB. These libraries are
 * large, called synchronously, and not needed by most runs. So their importers get getters that `require` them at the
 * first use. That can fail, as for lack of file descriptors, so a caller must not take every error for bad input.
 */
import type { Plugin } from 'rolldown';

/** Each is bundled alone, into a file of this name. */
export const lazyLibraries = {
  're2js-library': 're2js',
  'yaml-library': 'yaml',
  'multi-byte-library': '@exodus/bytes/multi-byte.js',
};
const lazyNodeModules = ['node:child_process', 'node:http2', 'node:https', 'node:readline/promises', 'node:tls'];

const requiredAs = new Map([
  ...Object.entries(lazyLibraries).map(([file, name]) => [name, `./${file}.cjs`] as const),
  ...lazyNodeModules.map((name) => [name, name] as const),
]);
const prefix = '\0lazy:';

export const requireOnFirstUse: Plugin = {
  name: 'require-on-first-use',
  resolveId(id, importer) {
    if (importer?.startsWith(prefix)) return { id, external: true };
    return requiredAs.has(id) ? prefix + id : null;
  },
  async load(id) {
    if (!id.startsWith(prefix)) return null;
    const library = id.slice(prefix.length);
    return `let library;
      for (const name of ${JSON.stringify(Object.keys((await import(library)) as object))}) {
        const get = () => (library ??= require(${JSON.stringify(requiredAs.get(library))}))[name];
        Object.defineProperty(exports, name, { enumerable: true, get });
      }`;
  },
};
