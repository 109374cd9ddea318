import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect } from 'vitest';
import type { ServerOptions } from '../../../server/index.ts';
import { LocalFiles } from '../../../server/tools/local-files/index.ts';
import { viewOf } from '../../../server/tools/local-files/views/file-view.ts';
import { consoleServer } from '../../console/test-server.ts';
import { temporaryFolder } from '../../support/server.ts';

export const uuid = '0f8fad5b-d9cb-469f-a165-70867728950e';
export const switchName = '00-00---000-VIPSRV_FAILOVER_SWITCH-000---00-00';
export const java25 = 'nacos/config/Config-fixed-127.0.0.1_8848_nacos';

export const namingJson = (name: string, ...ports: number[]) =>
  JSON.stringify({ name, groupName: 'G', clusters: '', hosts: ports.map((port) => ({ ip: '127.0.0.1', port })) });

/** Writes files under a folder, each a second newer than the one before. */
export function writeDatedFiles(root: string, files: Record<string, string | Buffer>) {
  const start = Date.now() / 1000 - 600;
  Object.entries(files).forEach(([path, content], index) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
    utimesSync(join(root, path), start + index, start + index);
  });
}

/** Every file's text and time, without following links. */
export function stateOfFiles(root: string, folder = root): Record<string, [string, number]> {
  const entries = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return Object.entries(stateOfFiles(root, path));
    const { mtimeMs, size } = lstatSync(path);
    return [[relative(root, path), [entry.isFile() && size < 1e6 ? readFileSync(path, 'latin1') : '', mtimeMs]]];
  });
  return Object.fromEntries(entries);
}

/** A time that is set again keeps only its microseconds. */
export const restored = (state: ReturnType<typeof stateOfFiles>) =>
  Object.fromEntries(Object.entries(state).map(([path, [text, time]]) => [path, [text, expect.closeTo(time, 1)]]));

type Api = Awaited<ReturnType<typeof consoleServer>>['api'];

/** Previews and confirms, as the dialog does. */
export async function changeFiles(api: Api, { request }: { request: Parameters<Api['files']['preview']['query']>[0] }) {
  return api.files.change.mutate({ plan: (await api.files.preview.query(request)).plan! });
}

export async function serverWithFiles(files: Record<string, string | Buffer> = {}, options: ServerOptions = {}) {
  const home = options.sdkHome ?? realpathSync(await temporaryFolder());
  writeDatedFiles(home, files);
  const started = await consoleServer({ ...options, sdkHome: home });
  const tool = started.server.tools.get(LocalFiles);
  const short = (path: string) => relative(home, path).replaceAll('\\', '/');
  const list = async () => {
    const inventory = await tool.files.scan();
    return inventory.files.map((file) => ({ ...viewOf(inventory, file, tool.server), path: short(file.path) }));
  };
  return {
    ...started,
    home,
    tool,
    short,
    list,
    textAt: (path: string) => readFileSync(join(home, path), 'utf8'),
    /** The codes of the problems, by path. */
    problems: async () =>
      Object.fromEntries(
        (await list()).flatMap(({ path, problems }) =>
          problems.length > 0 ? [[path, problems.map(({ code }) => code).join()]] : [],
        ),
      ),
  };
}
