import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectServesConfigs, occupyPort, publish, read, serve, tempFolder } from '../cli/support.ts';
import { launchDesktop } from './support.ts';

test('opens one window on a sign-in link to the embedded console', async () => {
  const { window, windows, server } = await launchDesktop();
  expect([windows.length, window.visible]).toEqual([1, true]);
  expect(new URL(window.loaded[0]!)).toMatchObject({
    port: String(server.consolePort),
    hash: expect.stringMatching(/./),
  });
  expect(window.loaded[0]).not.toContain(server.consoleToken);
});

test('closing the window keeps serving, and the tray, the dock or a second launch brings it back', async () => {
  const { app, window, trays, server } = await launchDesktop();
  for (const reopen of [
    () => trays[0]!.emit('click'),
    () => app.emit('activate'),
    () => app.emit('second-instance', {}, []),
  ]) {
    window.fullScreen = window.minimized = true;
    window.close();
    expect(window).toMatchObject({ visible: false, destroyed: false, fullScreen: false });
    await expectServesConfigs(server.address);
    reopen();
    expect(window).toMatchObject({ visible: true, minimized: false });
  }
});

test('a second instance leaves before it touches the data or a port', async () => {
  const { start, exited, windows } = await launchDesktop({
    prepare: ({ app }) => app.requestSingleInstanceLock.mockReturnValue(false),
  });
  expect([await exited, windows]).toEqual([0, []]);
  expect(start).not.toHaveBeenCalled();
});

test('a folder that `confdesk serve` has open is shown in the browser', async () => {
  const dataDir = await tempFolder();
  const { consoleLink } = await serve('--data-dir', dataDir);
  const { start, exited, shell } = await launchDesktop({ args: ['--data-dir', dataDir] });
  expect(await exited).toBe(0);
  expect(start).not.toHaveBeenCalled();
  expect(shell.openExternal).toHaveBeenCalledWith(expect.stringContaining(new URL(consoleLink).origin));
});

test('quitting waits until the server has closed, however often it is asked', async () => {
  const dataDir = await tempFolder();
  const { app, exited, server } = await launchDesktop({ args: [`--data-dir=${dataDir}`] });
  await publish(server.address, 'a', 'kept');
  app.quit();
  app.quit();
  expect(app.exit).not.toHaveBeenCalled();
  expect(await exited).toBe(0);
  expect(await readdir(join(dataDir, 'backups'))).toHaveLength(1);
  expect(await read((await serve('--data-dir', dataDir)).address, 'a')).toBe('kept');
});

test('a server that will not close is left at the deadline, and the log says so', async () => {
  const { app, exited, server } = await launchDesktop();
  vi.spyOn(server, 'close').mockReturnValueOnce(new Promise(() => undefined));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  app.quit();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await exited).toBe(1);
  expect(await readFile(join(app.getPath('userData'), 'confdesk.log'), 'utf8')).toContain('did not stop within');
});

test('unsaved edits hold a quit until the user discards them', async () => {
  const { app, dialog, exited, server, window } = await launchDesktop();
  window.hasUnsavedEdits = true;
  dialog.showMessageBox.mockResolvedValueOnce({ response: 1 });
  app.quit();
  await expectServesConfigs(server.address);
  window.close();
  expect(window).toMatchObject({ visible: false, destroyed: false });

  app.quit();
  expect(await exited).toBe(0);
  expect(dialog.showMessageBox).toHaveBeenCalledTimes(2);
});

test('a taken Nacos port still opens the console', async () => {
  const { window, app } = await launchDesktop({
    args: ['--in-memory', `--port=${await occupyPort()}`, '--console-port=0'],
  });
  expect(window.visible).toBe(true);
  expect(app.exit).not.toHaveBeenCalled();
});

test('a damaged database is explained in a dialog and kept', async () => {
  const dataDir = await tempFolder();
  const database = join(dataDir, 'confdesk.sqlite');
  await writeFile(database, 'not a database');
  const { dialog, exited, windows } = await launchDesktop({ args: ['--data-dir', dataDir] });
  expect([await exited, windows]).toEqual([1, []]);
  expect(dialog.showMessageBox.mock.calls).toMatchObject([[{ detail: expect.stringContaining(database) }]]);
  expect(await readFile(database, 'utf8')).toBe('not a database');
});

test('a crashed page reloads on a new link, until it keeps crashing', async () => {
  const { dialog, server, window } = await launchDesktop();
  dialog.showMessageBox.mockResolvedValue({ response: 1 });
  for (let crash = 0; crash < 4; crash++) {
    window.webContents.emit('render-process-gone', {}, { reason: 'crashed' });
    await nextTurn();
  }
  expect(new Set(window.loaded).size).toBe(4);
  expect(dialog.showMessageBox).toHaveBeenCalledOnce();
  await expectServesConfigs(server.address);
});

test('errors that nothing handles are logged and shown once, and the server keeps serving', async () => {
  const { app, dialog, process, server } = await launchDesktop();
  dialog.showMessageBox.mockReturnValue(new Promise(() => undefined));
  process.emit('uncaughtException', new Error('thrown in a timer'));
  process.emit('unhandledRejection', new Error('rejected unheard'));
  await expectServesConfigs(server.address);
  expect(dialog.showMessageBox.mock.calls).toMatchObject([[{ message: 'Confdesk met an unexpected error' }]]);
  const log = await readFile(join(app.getPath('userData'), 'confdesk.log'), 'utf8');
  expect(log).toMatch(/thrown in a timer\n\s+at [^]*rejected unheard/);
});

test('a second launch with --quit stops the app cleanly, with its backup, and starts nothing itself', async () => {
  const dataDir = await tempFolder();
  const { app, exited, server } = await launchDesktop({ args: [`--data-dir=${dataDir}`] });
  await expectServesConfigs(server.address);
  app.emit('second-instance', {}, ['electron', '--quit']);
  expect(await exited).toBe(0);
  expect(await readdir(join(dataDir, 'backups'))).toHaveLength(1);

  const late = await launchDesktop({ args: [`--data-dir=${dataDir}`, '--quit'] });
  expect([await late.exited, late.start.mock.calls]).toEqual([0, []]);
});
