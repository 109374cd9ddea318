import { describeKey, keyOf } from '../../model/config-key.ts';
import { decodeText } from '../../runtime/text.ts';
import type { Change } from '../../tools/local-files/edit/change-log.ts';
import type { ChangeRequest } from '../../tools/local-files/edit/request-schema.ts';
import { defaultDataDir } from '../default-data-dir.ts';
import { report } from '../output.ts';
import { readText } from '../read-text.ts';
import type { KeyFlags } from '../target-options.ts';
import { counted, printable } from '../terminal-text.ts';
import { openSdkFiles, withMessages, type FilesFlags } from './files.ts';

export type FailoverFlags = FilesFlags & KeyFlags & { sdk?: string; dryRun?: boolean; fromCache?: boolean };

const verbs = {
  done: { create: 'Created', replace: 'Replaced', remove: 'Removed' },
  planned: { create: 'Would create', replace: 'Would replace', remove: 'Would remove' },
};

async function change(request: ChangeRequest, flags: FailoverFlags, ifNothing: string): Promise<void> {
  const files = await openSdkFiles(flags);
  const outcome = flags.dryRun ? { ...(await files.preview(request)), change: undefined } : await files.apply(request);
  const sameDataDir = flags.dataDir === defaultDataDir() ? '' : ` --data-dir "${flags.dataDir}"`;
  const result = {
    id: outcome.change?.id ?? null,
    files: outcome.files,
    effects: withMessages(outcome.effects),
    warnings: withMessages(outcome.warnings),
  };
  report(flags, result, ({ id, effects, warnings }) =>
    outcome.files.length === 0
      ? ifNothing
      : [
          ...outcome.files.map(({ path, change: kind }) => `${verbs[flags.dryRun ? 'planned' : 'done'][kind]} ${path}`),
          ...effects.map(({ message }) => message),
          ...warnings.map(({ message }) => `! ${message}`),
          ...(id === null ? [] : [`To take it back: confdesk failover undo ${id}${sameDataDir}`]),
        ]
          .map(printable)
          .join('\n'),
  );
}

export async function setFailover(dataId: string, flags: FailoverFlags & { file: string }): Promise<void> {
  const { sdk, server: serverAddr } = flags;
  // SDKs read UTF-8 only, and would hand a byte-order mark to the app as part of the first key.
  const content = await readText(flags.file, decodeText);
  await change(
    { action: 'set-failover', key: keyOf({ ...flags, dataId }), content, sdk, serverAddr },
    flags,
    'The failover file already holds this text.',
  );
}

export function clearFailover(dataId: string, flags: FailoverFlags): Promise<void> {
  const { sdk, server: serverAddr } = flags;
  const key = keyOf({ ...flags, dataId });
  return change({ action: 'clear-failover', key, sdk, serverAddr }, flags, `${describeKey(key)} has no failover file.`);
}

export function setSwitch(on: boolean, flags: FailoverFlags): Promise<void> {
  const { sdk, namespace, fromCache } = flags;
  return change(
    { action: 'switch', on, sdk, namespace, fillFrom: fromCache ? 'cache' : undefined },
    flags,
    'There is no switch, so failover is off.',
  );
}

const describeChange = ({ action, subject, fileCount }: Change): string =>
  printable(`${[action, subject].filter(Boolean).join(' ')} (${counted(fileCount, 'file')})`);

export async function listChanges(flags: FilesFlags): Promise<void> {
  const line = (each: Change): string =>
    `${each.id}  ${new Date(each.at).toISOString()}  ${describeChange(each)}${each.undoneAt ? '  undone' : ''}`;
  report(
    flags,
    await (await openSdkFiles(flags)).changes(),
    (changes) => changes.map(line).join('\n') || 'No SDK file has been changed.',
  );
}

export async function undo(id: string | undefined, flags: FilesFlags): Promise<void> {
  report(flags, await (await openSdkFiles(flags)).undo(id), (undone) => `Undid ${describeChange(undone)}.`);
}
