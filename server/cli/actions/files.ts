import { homedir } from 'node:os';
import { serverIdsOf } from '../../client/layouts/index.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { describeReason, type Reason } from '../../model/messages/file-reasons.ts';
import type { Inventory } from '../../tools/local-files/inventory.ts';
import type { SdkFile } from '../../tools/local-files/model.ts';
import { isOfServer } from '../../tools/local-files/places.ts';
import type { ServerValues } from '../../tools/local-files/problems.ts';
import { checkFolder, SdkFiles } from '../../tools/local-files/sdk-files.ts';
import { viewOf, type FileView } from '../../tools/local-files/views/file-view.ts';
import { note, report, type OutputFlags } from '../output.ts';
import type { TargetFlags } from '../target-options.ts';
import { withAdmin } from '../target.ts';
import { printable } from '../terminal-text.ts';

export type FilesFlags = OutputFlags & TargetFlags & { root?: string };

export async function openSdkFiles({ root, dataDir, server }: FilesFlags): Promise<SdkFiles> {
  if (root !== undefined) await checkFolder(root);
  return new SdkFiles({ home: homedir(), root, dataDir, servers: () => (server === undefined ? [] : [server]) });
}

/** Asks for each config of which a snapshot may be this server's. */
function valuesOn(address: string, flags: FilesFlags, inventory: Inventory): Promise<ServerValues> {
  const ids = serverIdsOf(address);
  const mayBeOurs = (file: SdkFile): boolean =>
    file.kind === 'snapshot' && file.cache.layout !== 'polaris' && isOfServer(inventory.placeOf(file), ids) !== false;
  const keys = [...inventory.configs.values()].filter(({ files }) => files.some(mayBeOurs)).map(({ key }) => key);
  return withAdmin(flags, async (admin) => {
    const md5s = await admin.md5s(keys);
    const md5sOf = (key: ConfigKey): string[] | undefined => {
      const md5 = md5s.get(keyId(key));
      return md5 === undefined ? undefined : [md5];
    };
    // Only Java names a folder after its server. For the other SDKs, the user has named it.
    return { ids, md5sOf, isSourceOf: ({ sdk }) => sdk !== 'java' };
  });
}

export const withMessages = (reasons: readonly Reason[]): (Reason & { message: string })[] =>
  reasons.map((reason) => ({ ...reason, message: describeReason(reason) }));

function describeFile(file: FileView): string {
  const name = [file.namespace, file.group, file.dataId ?? file.service].filter(Boolean).join(' / ');
  const state = file.disabled ? 'disabled' : file.on === null ? '' : file.on ? 'on' : 'off';
  const title = `${file.kind.padEnd(16)}${name}  (${[state, file.readers, file.serverAddr].filter(Boolean).join('; ')})`;
  const details = [file.path, ...file.problems.map((reason) => `! ${describeReason(reason)}`)];
  return [title, ...details.map((line) => ' '.repeat(16) + line)].map(printable).join('\n');
}

export async function listFiles(flags: FilesFlags): Promise<void> {
  const inventory = await (await openSdkFiles(flags)).scan();
  // The files are worth listing most of all when the server is down.
  const withoutServer = (error: unknown): undefined => {
    if (!(error instanceof ConfdeskError) || error.code === 'invalid') throw error;
    note(`The snapshots were not compared with the server. ${error.message}`);
  };
  const server =
    flags.server === undefined ? undefined : await valuesOn(flags.server, flags, inventory).catch(withoutServer);
  const files = inventory.files.map((file) => {
    const view = viewOf(inventory, file, server);
    return { ...view, problems: withMessages(view.problems) };
  });
  report(flags, files, () =>
    files.length > 0
      ? files.map(describeFile).join('\n')
      : `No SDK files under ${flags.root ?? homedir()}. Go, Python 1.x and Polaris keep theirs with the app: give its folder as --root.`,
  );
}
