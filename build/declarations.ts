// Writes the types behind `import { startServer } from 'confdesk'`. Only a package needs them, so `prepare` runs this.
import { join } from 'node:path';
import ts from 'typescript';
import { dist, root } from './paths.ts';

const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), (file) => ts.sys.readFile(file)) as {
  config: object;
};
const { options, fileNames } = ts.parseJsonConfigFileContent(
  { ...config, include: ['server/index.ts', 'server/**/*.d.ts'] },
  ts.sys,
  root,
  { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: root, outDir: join(dist, 'types') },
);

// Internals mention libraries that are bundled, not installed. A user's compiler must not fail on looking for those.
const { diagnostics } = ts
  .createProgram(fileNames, options)
  .emit(undefined, (file, text) => ts.sys.writeFile(file, `// @ts-nocheck\n${text}`));

if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
