import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { diskError, orMissing } from '../../../core/plans/file-medium.ts';
import { ConfdeskError, reasonFor } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { renameFile } from '../../../runtime/busy-files.ts';
import { createFile, stagingPath } from '../../../runtime/user-files.ts';

/**
 * JSON values by name, as owner-only files in the data folder. They stay out of the database so that the command
 * line can share them with a server that holds its lock, or do without one. With no folder, they live in memory.
 */
export class Records {
  private readonly memory = new Map<string, unknown>();
  private readonly folder: string | undefined;

  /** `expectOurs` throws if the data folder has been deleted or replaced under its server. */
  constructor(
    dataDir: string | undefined,
    private readonly expectOurs?: () => void,
  ) {
    this.folder = dataDir === undefined ? undefined : join(dataDir, 'sdk-files');
  }

  async names(): Promise<string[]> {
    if (this.folder === undefined) return [...this.memory.keys()];
    const files = (await readdir(this.folder).catch(orMissing)) ?? [];
    return files.flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  }

  async get<Value>(name: string): Promise<Value | undefined> {
    if (this.folder === undefined) return this.memory.get(name) as Value | undefined;
    const file = join(this.folder, `${name}.json`);
    const text = await readFile(file, 'utf8')
      .catch(orMissing)
      .catch((cause: unknown) => {
        const reason = say('files.cannot-read', { path: file, reason: reasonFor(cause) });
        throw new ConfdeskError('disk-failed', reason, { file }, { cause });
      });
    try {
      return text === undefined ? undefined : (JSON.parse(text) as Value);
    } catch (cause) {
      throw new ConfdeskError('damaged', say('files.damaged-record', { file }), { file }, { cause });
    }
  }

  /** `undefined` deletes. */
  async put(name: string, value: unknown): Promise<void> {
    const { folder } = this;
    if (folder === undefined) {
      if (value === undefined) this.memory.delete(name);
      else this.memory.set(name, value);
      return;
    }
    this.expectOurs?.();
    const [file, staged] = [join(folder, `${name}.json`), stagingPath(folder)];
    try {
      if (value === undefined) {
        await rm(file, { force: true });
        return;
      }
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await createFile(staged, JSON.stringify(value), { mode: 0o600, flush: true });
      await renameFile(staged, file);
    } catch (error) {
      await rm(staged, { force: true }).catch(() => undefined);
      throw diskError(file, error);
    }
  }
}
