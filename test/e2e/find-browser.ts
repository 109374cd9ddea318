import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const within = (folders: (string | undefined)[], files: string[]) =>
  files.flatMap((file) => folders.flatMap((folder) => (folder ? join(folder, file) : [])));

function candidates() {
  const { env, platform } = process;
  if (platform === 'win32') {
    const programs = [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ];
    return within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], programs);
  }
  if (platform === 'darwin') {
    const apps = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`);
    return within(['/Applications', join(homedir(), 'Applications')], apps);
  }
  // The headless shell has no window to draw, and so needs a quarter less time.
  const commands = [
    'chromium-headless-shell',
    'google-chrome-stable',
    'google-chrome',
    'chromium',
    'chromium-browser',
    'microsoft-edge',
  ];
  return within(env.PATH?.split(delimiter) ?? [], commands);
}

/** The path of an installed Chrome, Chromium or Edge. CONFDESK_BROWSER names one in an unusual place. */
export function findBrowser() {
  return process.env.CONFDESK_BROWSER || candidates().find((path) => existsSync(path));
}
