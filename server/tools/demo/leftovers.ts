import type { Core } from '../../core/index.ts';
import { removeLeftFiles } from '../simulator/index.ts';
import { clearDemos } from './namespace.ts';

/** Called at start-up, to remove what a demo left behind if the server was killed while it ran. */
export async function clearLeftovers(core: Core, dataDir: string): Promise<void> {
  await removeLeftFiles(dataDir);
  await clearDemos(core);
}
