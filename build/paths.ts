import { dirname, join } from 'node:path';

export const root: string = dirname(import.meta.dirname);
export const dist: string = join(root, 'dist');
