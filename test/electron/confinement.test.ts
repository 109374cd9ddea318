import { readFile } from 'node:fs/promises';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { isPrevented } from './fake-electron.ts';
import { launchDesktop } from './support.ts';

/** Runs the built preload as a sandbox would: as CommonJS, with nothing to require but Electron. */
async function loadPreload({ window, handlers }: Awaited<ReturnType<typeof launchDesktop>>) {
  const page: Record<string, any> = {};
  const sender = { senderFrame: window.webContents.mainFrame as unknown };
  const electron = {
    contextBridge: { exposeInMainWorld: (name: string, api: unknown) => (page[name] = api) },
    ipcRenderer: { invoke: async (channel: string, argument: unknown) => handlers.get(channel)!(sender, argument) },
  };
  const source = await readFile(window.options.webPreferences.preload, 'utf8');
  runInNewContext(source, { require: (name: string) => ({ electron })[name] });
  return { page, sender, bridge: page.confdeskDesktop };
}

test('the page is sandboxed and has no Node', async () => {
  const { window } = await launchDesktop();
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    webSecurity: true,
    nodeIntegration: false,
    webviewTag: false,
  });
  expect(isPrevented(window.webContents, 'will-attach-webview')).toBe(true);
});

test('the window stays on the console, and only web links reach the browser', async () => {
  const { window, server, shell } = await launchDesktop();
  const { origin } = new URL(server.consoleUrl);
  const blocked = (url: string, isMainFrame = true) =>
    isPrevented(window.webContents, 'will-frame-navigate', { url, isMainFrame });
  const [openWindow] = window.webContents.setWindowOpenHandler.mock.lastCall!;

  expect(blocked(`${origin}/configs`)).toBe(false);
  expect(openWindow({ url: `${origin}/configs` })).toEqual({ action: 'deny' });
  expect(blocked('https://example.com/', false)).toBe(true);
  for (const url of ['file:///notes.txt', 'javascript:void 0', 'mailto:a@example.com', 'not a url']) {
    expect([blocked(url), openWindow({ url })]).toEqual([true, { action: 'deny' }]);
  }
  expect(shell.openExternal).not.toHaveBeenCalled();

  for (const url of ['https://example.com/', `${origin}@example.com/`, `http://${server.address}/`]) {
    expect([blocked(url), openWindow({ url })]).toEqual([true, { action: 'deny' }]);
    expect(isPrevented(window.webContents, 'will-redirect', { url })).toBe(true);
    expect(shell.openExternal).toHaveBeenLastCalledWith(url);
  }
});

test('the only permission is for the console to copy', async () => {
  const { session, server } = await launchDesktop();
  const [check] = session.defaultSession.setPermissionCheckHandler.mock.lastCall!;
  const [request] = session.defaultSession.setPermissionRequestHandler.mock.lastCall!;
  for (const [permission, url, granted] of [
    ['clipboard-sanitized-write', server.consoleUrl, true],
    ['clipboard-sanitized-write', 'https://example.com/', false],
    ['clipboard-read', server.consoleUrl, false],
    ['media', server.consoleUrl, false],
  ]) {
    const decide = vi.fn();
    request(null, permission, decide, { requestingUrl: url });
    expect([check(null, permission, url), decide.mock.calls]).toEqual([granted, [[granted]]]);
  }
});

test('the preload exposes three named methods, which reach the native dialogs', async () => {
  const desktop = await launchDesktop();
  const { page, bridge } = await loadPreload(desktop);
  expect([Object.keys(page), Object.keys(bridge)]).toEqual([
    ['confdeskDesktop'],
    ['chooseFolder', 'chooseFile', 'showInFolder'],
  ]);

  const { showOpenDialog } = desktop.dialog;
  showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths: ['/srv/app'] });
  showOpenDialog.mockResolvedValueOnce({ canceled: true, filePaths: [] });
  expect([await bridge.chooseFolder(), await bridge.chooseFile()]).toEqual(['/srv/app', null]);
  expect(showOpenDialog.mock.calls.map(([, options]) => options.properties[0])).toEqual(['openDirectory', 'openFile']);

  await bridge.showInFolder('/srv/app');
  expect(desktop.shell.showItemInFolder).toHaveBeenCalledWith('/srv/app');
});

test('the bridge refuses other callers and bad paths', async () => {
  const desktop = await launchDesktop();
  const { bridge, sender } = await loadPreload(desktop);
  for (const path of [undefined, 7, 'relative', '/a\0b']) {
    await expect(bridge.showInFolder(path)).rejects.toThrow('absolute path');
  }

  const { mainFrame } = desktop.window.webContents;
  mainFrame.url = 'https://example.com/';
  for (sender.senderFrame of [null, { url: desktop.server.consoleUrl }, mainFrame]) {
    await expect(bridge.showInFolder('/srv/app')).rejects.toThrow('Only the console');
    await expect(bridge.chooseFile()).rejects.toThrow('Only the console');
  }
  expect(desktop.shell.showItemInFolder).not.toHaveBeenCalled();
});
