/**
 * Importing one of Node's own modules reads every property of it, and so loads WebCrypto, opens the standard input
 * and more. Its importers get just the names that they use instead.
 */
import { isBuiltin } from 'node:module';
import type { Plugin } from 'rolldown';

const prefix = '\0builtin:';

export const takeOnlyUsedBuiltins: Plugin = {
  name: 'take-only-used-builtins',
  resolveId(id, importer, { kind }) {
    // The bundler's own helpers have a chunk to themselves, which would then need a second one.
    if (kind !== 'import-statement' || !isBuiltin(id) || importer?.startsWith('\0')) return null;
    return { id: prefix + id.replace(/^node:/, ''), moduleSideEffects: false };
  },
  async load(id) {
    if (!id.startsWith(prefix)) return null;
    const builtin = `node:${id.slice(prefix.length)}`;
    const names = Object.keys((await import(builtin)) as object).filter((name) => name !== 'default');
    return [
      `const builtin = /* @__PURE__ */ globalThis.process.getBuiltinModule('${builtin}');`,
      'export default builtin;',
      ...names.map((name) => `const $${name} = /* @__PURE__ */ Reflect.get(builtin, '${name}');`),
      `export { ${names.map((name) => `$${name} as ${name}`).join()} };`,
    ].join('\n');
  },
};
