import type { Core } from '../../core/index.ts';
import { removeLeftFiles } from '../simulator/index.ts';
import { clearDemos } from './namespace.ts';

/** For the start after a server was killed during a demo. */
export async function clearLeftovers(core: Core, dataDir: string): Promise<void> {
  await removeLeftFiles(dataDir);
  await clearDemos(core);
}
