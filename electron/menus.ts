import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import type { Messages } from './messages.ts';

/** Each action is named after its label. There is no data folder to show when the data is in memory. */
export type Actions = Record<'show' | 'openInBrowser' | 'copyAddress' | 'showLog', () => void> & {
  showDataFolder?: () => void;
};

export interface Menus {
  application: Item[];
  tray: Item[];
  /** Electron has no context menu of its own. Empty where there is no text to act on. */
  context(target: Pick<ContextMenuParams, 'isEditable' | 'selectionText'>): Item[];
}

export function describeMenus(text: Messages, actions: Actions, platform: NodeJS.Platform): Menus {
  const line: Item = { type: 'separator' };
  // Electron labels its roles in English only.
  const roles = (...names: (Item['role'] & keyof Messages)[]): Item[] =>
    names.map((role) => ({ role, label: text[role] }));
  const run = (...names: (keyof Actions)[]): Item[] =>
    names.map((name) => ({ label: text[name], enabled: name in actions, click: () => actions[name]?.() }));
  const sections = (...groups: Item[][]): Item[] => groups.flatMap((group) => [line, ...group]).slice(1);

  const clipboard = roles('cut', 'copy', 'paste', 'selectAll');
  const server = run('openInBrowser', 'copyAddress', 'showDataFolder');
  const edit: Item = { label: text.edit, submenu: sections(roles('undo', 'redo'), clipboard) };
  const view: Item = {
    label: text.view,
    submenu: sections(
      roles('reload', 'toggleDevTools'),
      roles('resetZoom', 'zoomIn', 'zoomOut'),
      roles('togglefullscreen'),
    ),
  };

  const mac: Item[] = [
    {
      label: 'Confdesk',
      submenu: sections(roles('about'), roles('services'), roles('hide', 'hideOthers', 'unhide'), roles('quit')),
    },
    { label: text.file, submenu: sections(server, roles('close')) },
    edit,
    view,
    { label: text.window, role: 'window', submenu: sections(roles('minimize', 'zoom'), run('show'), roles('front')) },
    { label: text.help, role: 'help', submenu: run('showLog') },
  ];
  const others: Item[] = [
    { label: text.file, submenu: sections(server, roles('close', 'quit')) },
    edit,
    view,
    { label: text.help, submenu: sections(run('showLog'), roles('about')) },
  ];

  return {
    application: platform === 'darwin' ? mac : others,
    tray: sections(run('show'), server, roles('quit')),
    context: ({ isEditable, selectionText }) => (isEditable ? clipboard : selectionText ? roles('copy') : []),
  };
}
