import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findElectron } from '../../server/cli/electron-binary.ts';
import { launch, projectRoot, tempFolder } from '../cli/support.ts';
import { writeFiles } from '../support/files.ts';

const archive = Buffer.alloc(10_000, 'e');
const installer = `const fs = require('fs');
  fs.mkdirSync(__dirname + '/dist');
  fs.writeFileSync(__dirname + '/dist/electron', '');
  fs.writeFileSync(__dirname + '/path.txt', 'electron');`;

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
const mirror = (answer: RequestListener) => listen(createServer(answer));

/** A project whose `electron` package is a stand-in, with the two ways of downloading for it. */
async function project() {
  const root = await tempFolder();
  await writeFiles(join(root, 'node_modules/electron'), {
    'package.json': JSON.stringify({ version: '45.0.0' }),
    'checksums.json': JSON.stringify({
      [`electron-v45.0.0-${process.platform}-${process.arch}.zip`]: hash('sha256', archive),
    }),
    'install.js': installer,
  });
  const run = (settings: object, ...args: string[]) => {
    const env = { SystemRoot: process.env.SystemRoot, electron_config_cache: join(root, 'cache'), ...settings };
    return launch(process.execPath, ['--import', 'tsx', ...args], { env, cwd: projectRoot });
  };
  const background = JSON.stringify(pathToFileURL(join(projectRoot, 'build/background-download.ts')));
  return {
    isInstalled: () => findElectron(root) !== undefined,
    download: (settings: object, stallSeconds = '60') =>
      run(settings, 'build/fetch-electron-main.ts', '--root', root, '--stall-seconds', stallSeconds).ended,
    start: (settings: object, waitMs = 50_000) =>
      run(
        settings,
        '-e',
        `import(${background}).then((m) => m.fetchElectronIfNeeded(process.argv[1], ${waitMs}))`,
        root,
      ),
  };
}

test('a slow download shows its progress and outlasts the limit for a stall', async () => {
  const { download, isInstalled } = await project();
  const ELECTRON_MIRROR = await mirror(async (_, response) => {
    response.writeHead(200, { 'content-length': archive.length });
    for (let sent = 0; sent < archive.length; sent += 1000) {
      response.write(archive.subarray(sent, sent + 1000));
      await sleep(400);
    }
    response.end();
  });
  const { code, stderr } = await download({ ELECTRON_MIRROR }, '3');
  expect([code, isInstalled()]).toEqual([0, true]);
  expect(stderr).toMatch(/\(\d0%\)\n[^]*\(100%\)\nElectron is ready/);
});

test.each<[string, RequestListener, string, string]>([
  ['stalls', (_, response) => void response.write('e'), '0.3', 'nothing arrived for 0.3 s'],
  ['is not the published file', (_, response) => void response.end('other'), '60', 'checksum'],
])('a download that %s is given up, with the reason', async (_, answer, stallSeconds, reason) => {
  const { download, isInstalled } = await project();
  const { code, stderr } = await download({ ELECTRON_MIRROR: await mirror(answer) }, stallSeconds);
  expect([code, isInstalled(), stderr]).toEqual([1, false, expect.stringContaining(reason)]);
});

test('a failed download is tried again only with other settings, and goes through a proxy', async () => {
  const { start, isInstalled } = await project();
  const ELECTRON_MIRROR = await mirror((_, response) => response.writeHead(403).end());
  expect((await start({ ELECTRON_MIRROR }).ended).stderr).toMatch(/could not be downloaded: .*403/);
  expect(await start({ ELECTRON_MIRROR }).ended).toMatchObject({ code: 0, stderr: '' });

  const beyondProxy = new URL(await mirror((_, response) => response.end(archive)));
  const proxy = createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.on('error', () => undefined);
    socket.pipe(connect(Number(beyondProxy.port), '127.0.0.1').on('error', () => undefined)).pipe(socket);
  });
  await start({ ELECTRON_MIRROR, HTTP_PROXY: await listen(proxy) }).ended;
  expect(isInstalled()).toBe(true);
});

test('the start does not wait for a slow download, which then finishes by itself', async () => {
  const { start, isInstalled } = await project();
  const ELECTRON_MIRROR = await mirror(async (_, response) => {
    await startEnded;
    response.end(archive);
  });
  const starting = start({ ELECTRON_MIRROR }, 1);
  const startEnded = once(starting.child, 'exit');
  expect((await starting.ended).stderr).toMatch(/while you work in the browser[^]*Electron is ready/);
  expect(isInstalled()).toBe(true);
});
