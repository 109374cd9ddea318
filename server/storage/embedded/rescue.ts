import { join } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { databaseName, sealCheckpoint } from './checkpoint.ts';
import { diskFailure, realDisk, replaceFile } from './disk.ts';
import { lockFolder } from './lock.ts';
import type { State } from './state.ts';

/** Makes a new or empty folder into a data folder that holds `state`. */
export async function saveAsDataFolder(state: State, folder: string): Promise<void> {
  try {
    await realDisk.makeFolder(folder);
    if ((await realDisk.list(folder)).length > 0) {
      throw new ConfdeskError('exists', say('storage.folder-not-empty', { folder }), { folder });
    }
    const lock = await lockFolder(folder);
    try {
      await replaceFile(realDisk, join(folder, databaseName), await sealCheckpoint(state.export()));
    } finally {
      await lock.release();
    }
  } catch (error) {
    throw diskFailure(folder, error);
  }
}
