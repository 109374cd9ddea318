import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { build } from 'electron-builder';
import { beforeAll, expect, test } from 'vitest';
import { readRunningServer } from '../../server/data-folder.ts';
import {
  expectServesConfigs,
  expectServesConsole,
  launch,
  newFolder,
  projectRoot,
  removeFolder,
  tempFolder,
} from '../cli/support.ts';
import { addressOfServerIn, desktopEnv, requireElectron } from './support.ts';

const executables: Record<string, string> = {
  darwin: 'Confdesk.app/Contents/MacOS/Confdesk',
  linux: 'confdesk-desktop',
  win32: 'Confdesk.exe',
};

let executable: string;

beforeAll(async () => {
  requireElectron();
  const output = await newFolder();
  const config = { extends: 'file:build/electron-builder.yml', directories: { output } };
  await build({ projectDir: projectRoot, dir: true, publish: 'never', config });
  const unpacked = (await readdir(output)).find((name) => /^mac|-unpacked$/.test(name))!;
  executable = join(output, unpacked, executables[process.platform]!);
  return () => removeFolder(output);
}, 600_000);

test('the fuses read back as declared', async () => {
  const wire: Record<number, unknown> = await getCurrentFuseWire(executable);
  // The wire holds each fuse as the character 0 or 1.
  const isOn = (fuse: string) => wire[FuseV1Options[fuse as keyof typeof FuseV1Options]] === '1'.charCodeAt(0);
  const expected = {
    RunAsNode: false,
    EnableNodeOptionsEnvironmentVariable: false,
    EnableNodeCliInspectArguments: false,
    GrantFileProtocolExtraPrivileges: false,
    OnlyLoadAppFromAsar: true,
    EnableEmbeddedAsarIntegrityValidation: true,
    EnableCookieEncryption: false,
  };
  expect(Object.fromEntries(Object.keys(expected).map((fuse) => [fuse, isOn(fuse)]))).toEqual(expected);
});

test('the packaged app publishes and serves a config, and serves the console from its archive', async () => {
  const dataDir = await tempFolder();
  // macOS would otherwise ask for the keychain on behalf of an unsigned app.
  launch(executable, [`--data-dir=${dataDir}`, '--port=0', '--use-mock-keychain'], { env: desktopEnv });
  await expectServesConfigs(await addressOfServerIn(dataDir));
  await expectServesConsole((await readRunningServer(dataDir))!.consoleUrl);
});
