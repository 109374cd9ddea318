import { isDataFolder, readRunningServer } from '../data-folder.ts';
import { ConfdeskError } from '../model/errors.ts';
import { defaultDataDir } from './default-data-dir.ts';
import type { TargetFlags } from './target-options.ts';

/** Lets a command that only reads work on a stopped data folder, by running a server on it for as long as it takes. */
export async function alsoOnStoppedFolder(
  { server, dataDir }: TargetFlags,
  command: () => Promise<void>,
): Promise<void> {
  if (server !== undefined || !isDataFolder(dataDir) || (await readRunningServer(dataDir))) return command();
  // Without --data-dir, whatever has the default port comes first, such as a real Nacos.
  if (dataDir === defaultDataDir()) {
    try {
      await command();
      return;
    } catch (error) {
      const nothingListens =
        error instanceof ConfdeskError && error.code === 'unreachable' && error.facts.sent === false;
      if (!nothingListens) throw error;
    }
  }
  return (await import('./with-server.ts')).withServer(dataDir, command);
}
