import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

/** These also run in the browser. */
const pure = ['formats', 'model'];

/** What each folder of `server/` may import besides itself. docs/architecture.md gives their order. */
const layers = {
  model: [],
  formats: ['model'],
  runtime: ['model'],
  net: ['runtime', ...pure],
  wire: ['net', 'runtime', ...pure],
  storage: ['runtime', ...pure],
  core: ['storage', 'runtime', ...pure],
  client: ['wire', 'net', 'runtime', ...pure],
  transfer: ['core', 'runtime', ...pure],
  protocols: ['transfer', 'core', 'wire', 'net', 'runtime', ...pure],
  tools: ['transfer', 'client', 'core', 'wire', 'net', 'runtime', ...pure],
  console: ['tools', 'protocols', 'transfer', 'core', 'wire', 'net', 'runtime', ...pure],
  cli: ['console', 'tools', 'protocols', 'transfer', 'client', 'core', 'wire', 'net', 'runtime', ...pure],
};
const protocols = readdirSync(new URL('server/protocols', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** The folders of `renderer/` that features share, lowest first. Each may import only those before it. */
const sharedByFeatures = [
  'styles',
  'i18n',
  'api',
  'kit',
  'locations',
  'masking',
  'pickers',
  'traffic',
  'editing',
  'audience',
  'frame',
];

/** Every other folder is a feature, and imports no other feature, except these that are built on one. */
const builtOn = {
  clients: ['faults', 'simulator'],
  demo: ['presenter', 'sharing'],
  doctor: ['files'],
  links: ['transfer'],
  switches: ['faults'],
  viewer: ['demo'],
};

const rendererFolders = readdirSync(new URL('renderer', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

function forbiddenInRenderer(folder) {
  const level = sharedByFeatures.indexOf(folder);
  const allowed = level < 0 ? [...sharedByFeatures, ...(builtOn[folder] ?? [])] : sharedByFeatures.slice(0, level);
  return rendererFolders.filter((other) => other !== folder && !allowed.includes(other));
}

const climbsInto = (folders) => ({
  regex: `^(\\.\\./)+(${folders.join('|')})/`,
  message: 'This import points against the layers in docs/architecture.md.',
});
const hosts = { regex: '^(electron|vue|pinia)$|/(electron|renderer)/', message: 'The server knows no host.' };
const sqlJs = { regex: '^sql\\.js', message: 'Only storage/ touches sql.js.' };
const englishOnly = {
  regex: '/messages/message\\.ts$',
  importNames: ['inEnglish'],
  message: 'The console may show this. Use say(), which has both languages.',
};
const nodeOnly = { regex: '^node:', message: 'This code runs in the browser.' };
const serverInternals = {
  regex: '/server/(?!formats/|model/|console/follow-job)',
  allowTypeImports: true,
  message: 'The renderer takes only types, model/, formats/ and console/follow-job.ts.',
};
const restrict = (files, patterns) => ({
  files: [files],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const layerPatterns = (layer) => [
  hosts,
  climbsInto(Object.keys(layers).filter((other) => other !== layer && !layers[layer].includes(other))),
  ...(layer === 'storage' ? [] : [sqlJs]),
  ...(['cli', 'protocols', 'wire', 'net'].includes(layer) ? [] : [englishOnly]),
  ...(pure.includes(layer) ? [nodeOnly] : []),
];

export default defineConfig(
  globalIgnores(['dist', 'release', '.cache']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  vue.configs['flat/recommended'],
  prettier,
  {
    languageOptions: {
      parserOptions: { parser: ts.parser, projectService: true, extraFileExtensions: ['.vue'] },
    },
    rules: {
      'no-undef': 'off',
      eqeqeq: 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ImportDeclaration[source.value="zod"][importKind="value"] > ImportSpecifier[imported.name="z"]',
          message: "Write `import * as z from 'zod'`. The named import bundles all of zod, with every language.",
        },
      ],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      'vue/no-v-html': 'error',
      'vue/require-default-prop': 'off',
    },
  },
  {
    files: ['test/**', '**/*.{js,mjs,cjs}'],
    extends: [ts.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['mock', 'doMock', 'resetModules'].map((property) => ({
          object: 'vi',
          property,
          message: 'Test files share their modules. Pass the replacement as an option.',
        })),
      ],
    },
  },
  Object.keys(layers).map((layer) => restrict(`server/${layer}/**`, layerPatterns(layer))),
  protocols.map((protocol) =>
    restrict(`server/protocols/${protocol}/**`, [
      ...layerPatterns('protocols'),
      climbsInto(protocols.filter((other) => other !== protocol)),
    ]),
  ),
  restrict('renderer/*', [nodeOnly, serverInternals]),
  rendererFolders.map((folder) =>
    restrict(`renderer/${folder}/**`, [
      nodeOnly,
      serverInternals,
      { ...climbsInto(forbiddenInRenderer(folder)), message: 'Features meet through feature.ts: see docs/console.md.' },
    ]),
  ),
  {
    // These work in Chromium, where the tests run, but not in Electron's window.
    files: ['renderer/**'],
    rules: {
      'no-restricted-globals': ['error', 'prompt', 'open'],
      'no-restricted-properties': [
        'error',
        { object: 'window', property: 'prompt' },
        { object: 'window', property: 'open' },
        { object: 'file', property: 'path' },
      ],
    },
  },
);
