import { join } from 'node:path';
import {
  checkInside,
  stateOf,
  type FileBounds,
  type FilePlan,
  type FileStep,
} from '../../../core/plans/file-medium.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import type { Reason } from '../../../model/messages/file-reasons.ts';
import { say } from '../../../model/messages/message.ts';
import { mapInSlices } from '../../../runtime/slices.ts';

const maxSavedBytes = 200 * 1024 * 1024;

export type ChangeAction =
  'set-failover' | 'disable' | 'enable' | 'remove' | 'clear-snapshots' | 'switch-on' | 'switch-off' | 'set-instances';

export type Write = Omit<FileStep, 'seen'>;

/** What a request asks for, before the disk is read for what it would replace. */
export interface Proposal {
  readonly action: ChangeAction;
  /** A dataId, service or namespace. */
  readonly subject: string;
  readonly writes: readonly Write[];
  /** How running apps will react to the change. */
  readonly effects: readonly Reason[];
  readonly warnings: readonly Reason[];
}

/** A temporary file among naming files would end an SDK's reading of them, so it is staged above `naming`. */
function stagingFolder(folder: string): string {
  const naming = /^(.*)[\\/]naming[\\/][^\\/]+([\\/]failover)?$/.exec(folder);
  return naming?.[1] === undefined ? folder : join(naming[1], 'naming');
}

export const boundsOf = (roots: readonly string[]): FileBounds => ({ roots, stagingFolder });

/** Each write with what is there now. Of two writes to one path, the later counts. */
export async function planOf({ writes }: Proposal, roots: readonly string[]): Promise<FilePlan> {
  await checkInside(boundsOf(roots), writes);
  let savedBytes = 0;
  return mapInSlices(new Map(writes.map((each) => [each.target, each])).values(), (write) => {
    const seen = stateOf(write.target);
    savedBytes += seen?.is === 'file' ? Buffer.byteLength(seen.base64, 'base64') : 0;
    if (savedBytes > maxSavedBytes) throw new ConfdeskError('too-large', say('files.too-much-to-undo'));
    return { ...write, seen };
  });
}
