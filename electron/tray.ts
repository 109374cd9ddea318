import { join } from 'node:path';
import type { MenuItemConstructorOptions } from 'electron';
import type { ElectronApi } from './electron-api.ts';

interface TrayOptions {
  bundleDir: string;
  platform: NodeJS.Platform;
  menu: MenuItemConstructorOptions[];
  show: () => void;
}

export function addTray({ app, Menu, Tray }: ElectronApi, { bundleDir, platform, menu, show }: TrayOptions): void {
  const mac = platform === 'darwin';
  // macOS recolours an image whose name ends in Template to suit the menu bar.
  const tray = new Tray(join(bundleDir, 'icons', mac ? 'trayTemplate.png' : 'tray.png'));
  tray.setToolTip('Confdesk');
  tray.setContextMenu(Menu.buildFromTemplate(menu));
  // There, a click opens the menu.
  if (!mac) tray.on('click', show);
  // This listener also keeps the tray from being collected, which would remove its icon.
  app.on('will-quit', () => tray.destroy());
}
