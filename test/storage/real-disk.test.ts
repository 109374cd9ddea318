import { constants } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { realDisk } from '../../server/storage/embedded/disk.ts';
import { temporaryFolder } from '../support/server.ts';

/** Only the calls to Node show whether a write was flushed. */
function watchOpens() {
  const open = vi.spyOn(fs, 'open');
  syncBuiltinESMExports();
  onTestFinished(() => {
    open.mockRestore();
    syncBuiltinESMExports();
  });
  return open.mock;
}

test.each([true, false])('a flush leaves nothing in the cache when flushedOften is %s', async (flushedOften) => {
  const open = watchOpens();
  const file = await realDisk.open(join(await temporaryFolder(), 'file'), flushedOften);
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
