import { contextBridge, ipcRenderer } from 'electron';
import { channelOf, type DesktopBridge } from './bridge.ts';

const bridge: DesktopBridge = {
  chooseFolder: () => ipcRenderer.invoke(channelOf('chooseFolder')),
  chooseFile: () => ipcRenderer.invoke(channelOf('chooseFile')),
  showInFolder: (path) => ipcRenderer.invoke(channelOf('showInFolder'), path),
};

contextBridge.exposeInMainWorld('confdeskDesktop', bridge);
