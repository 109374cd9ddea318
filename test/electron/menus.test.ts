import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tempFolder } from '../cli/support.ts';
import { launchDesktop } from './support.ts';

const flatten = (items: any[]): any[] =>
  items.filter((item) => item.type !== 'separator').flatMap((item) => [item, ...flatten(item.submenu ?? [])]);

const itemsOf = ({ Menu, trays }: Awaited<ReturnType<typeof launchDesktop>>) => ({
  menu: flatten(Menu.setApplicationMenu.mock.lastCall![0].items),
  tray: flatten(trays[0]!.setContextMenu.mock.lastCall![0].items),
});

test.each(['linux', 'darwin', 'win32'] as const)('on %s the menus follow a Chinese system', async (platform) => {
  const desktop = await launchDesktop({ platform, locale: 'zh-CN' });
  const { menu, tray } = itemsOf(desktop);
  const untranslated = [...menu, ...tray].filter(({ label }) => label !== 'Confdesk' && !/\p{sc=Han}/u.test(label));
  expect(untranslated).toEqual([]);
  // On macOS the clipboard's shortcuts work only through these.
  expect(menu.map(({ role }) => role)).toEqual(expect.arrayContaining(['copy', 'paste', 'undo', 'quit']));
  expect(tray.at(-1).role).toBe('quit');
  expect([desktop.trays[0]!.image, desktop.window.options.icon].filter((file) => !existsSync(file))).toEqual([]);
});

test('the tray copies the address, opens the browser and shows the data folder', async () => {
  const dataDir = await tempFolder();
  const desktop = await launchDesktop({ args: ['--data-dir', dataDir], locale: 'de' });
  const click = (label: string) =>
    itemsOf(desktop)
      .tray.find((item) => item.label === label)
      .click();
  click('Copy Server Address');
  expect(desktop.clipboard.writeText).toHaveBeenCalledWith(desktop.server.address);
  click('Show Data Folder');
  expect(desktop.shell.openPath).toHaveBeenCalledWith(dataDir);
  click('Open in Browser');
  const [link] = desktop.shell.openExternal.mock.lastCall!;
  expect(link).toContain(desktop.server.consoleUrl);
  expect(link).not.toBe(desktop.window.loaded[0]);
});

test('a right click offers the clipboard on text only', async () => {
  const { window, popup } = await launchDesktop();
  window.webContents.emit('context-menu', {}, { isEditable: false, selectionText: '' });
  window.webContents.emit('context-menu', {}, { isEditable: false, selectionText: 'a' });
  window.webContents.emit('context-menu', {}, { isEditable: true, selectionText: '' });
  expect(popup.mock.calls.map(([items]) => items.map((item: any) => item.role))).toEqual([
    ['copy'],
    ['cut', 'copy', 'paste', 'selectAll'],
  ]);
});
