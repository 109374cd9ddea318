import { fileURLToPath } from 'node:url';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';
import { NONCE_PLACEHOLDER } from '../server/console/content-policy.ts';

const fromRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export default defineConfig({
  root: fromRoot('renderer'),
  plugins: [vue()],
  html: { cspNonce: NONCE_PLACEHOLDER },
  define: { __VUE_OPTIONS_API__: false, __VUE_I18N_FULL_INSTALL__: false, __VUE_I18N_LEGACY_API__: false },
  build: {
    outDir: fromRoot('dist/renderer'),
    emptyOutDir: true,
    rolldownOptions: { input: [fromRoot('renderer/index.html'), fromRoot('renderer/viewer/index.html')] },
    // The first versions with popovers and light-dark(), which the kit relies on.
    target: ['chrome123', 'firefox125', 'safari17.5'],
    // The content security policy allows no fonts from data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
