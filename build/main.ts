import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { bundleNodeCode } from './bundle.ts';
import { dist, root } from './paths.ts';

await rm(dist, { recursive: true, force: true });
const configFile = join(root, 'build/vite.config.ts');
await Promise.all([bundleNodeCode(), existsSync(configFile) && build({ configFile, logLevel: 'warn' })]);
