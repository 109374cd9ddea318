import { constants } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { realDisk } from '../../server/storage/embedded/disk.ts';
import { temporaryFolder } from '../support/server.ts';

vi.mock('node:fs/promises', { spy: true });

test.each([true, false])('a flush leaves nothing in the cache when flushedOften is %s', async (flushedOften) => {
  const file = await realDisk.open(join(await temporaryFolder(), 'file'), flushedOften);
  const open = vi.mocked(fs.open).mock;
  const writesThrough = (Number(open.lastCall![1]) & (constants.O_DSYNC ?? 0)) !== 0;
  const datasync = vi.spyOn(await open.results.at(-1)!.value, 'datasync');
  const syncsAfter = async (change?: Promise<void>) => {
    await change;
    datasync.mockClear();
    await file.flush();
    return datasync.mock.calls.length > 0;
  };
  expect({
    opened: await syncsAfter(),
    written: await syncsAfter(file.write(Buffer.from('record'), 0)),
    truncated: await syncsAfter(file.truncate(1)),
  }).toEqual({ opened: true, written: !writesThrough, truncated: true });
  await file.close();
});
