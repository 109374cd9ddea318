/** The plain files that a Nacos server keeps of its configs, beside its database. */
import { ConfdeskError } from '../../model/errors.ts';
import { grayTargetFor, tagOfGray } from '../../model/gray-target.ts';
import { say } from '../../model/messages/message.ts';
import { checkTotalBytes, nacosDataPath, type ImportContents, type ImportItem } from '../../model/transfer.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { decoderFor, type Decode } from '../../runtime/text.ts';
import { isLitter } from '../old-format.ts';
import { toItem } from './read.ts';
import type { ReadOptions, SourceFile } from './source-file.ts';
import { joinTenants } from './tenants.ts';

/** On Windows, Nacos writes these as `%A1%` to `%A9%`. */
const escapedOnWindows = '\\/:*?"<>|';
const decodeStep = (step: string): string =>
  step.replace(/%A([1-9])%/g, (_, digit: string) => escapedOnWindows.charAt(Number(digit) - 1));

/** `name` is that of the folder that holds the files, which may itself be `config-data`. */
export async function readNacosData(
  name: string,
  files: readonly SourceFile[],
  options: ReadOptions,
): Promise<ImportContents> {
  const matches = files.flatMap((file) => {
    const [, top = '', folder = '', rest] = nacosDataPath.exec(`${name}/${file.path}`) ?? [];
    return rest === undefined ? [] : { file, top, folder, rest };
  });
  const held = matches.filter(({ folder }) => folder !== 'derby-data');
  const [first] = held;
  if (!first) throw new ConfdeskError('invalid', say('transfer.only-derby'));
  const other = held.find(({ top }) => top !== first.top);
  if (other) {
    throw new ConfdeskError('invalid', say('transfer.several-exports', { first: first.top, other: other.top }));
  }

  const decode = decoderFor(options.encoding);
  let total = 0;
  const found = await mapInSlices(held, ({ file, folder, rest }) => {
    const item = itemOf(file, folder, rest.split('/').map(decodeStep), decode);
    if ('config' in item) checkTotalBytes((total += item.config.content.length));
    return { item, origin: file.path };
  });
  const contents = await joinTenants(found, [], options);
  const note = say(held.length < matches.length ? 'transfer.note.derby' : 'transfer.note.database');
  return { ...contents, notes: [note, ...contents.notes] };
}

/** The steps are `[tenant/]group/dataId`, and then a tag or a gray release's name where the folder holds such. */
function itemOf(file: SourceFile, folder: string, steps: string[], decode: Decode | undefined): ImportItem {
  const { path } = file;
  const kind = folder.replace(/^tenant-|-data$/g, '');
  const [namespace = '', group, dataId, ...more] = folder.startsWith('tenant-') ? steps : ['', ...steps];
  if (isLitter(steps.at(-1) ?? '')) return { path, outcome: 'ignored', reason: 'system-file' };
  if (group === undefined || dataId === undefined) return { path, outcome: 'ignored', reason: 'outside-group' };
  if (more.length > (kind === 'config' ? 0 : 1)) return { path, outcome: 'ignored', reason: 'too-deep' };

  const key = { namespace, group, dataId };
  const tag = kind === 'tag' ? more[0] : tagOfGray(more[0]);
  if (kind !== 'config' && tag === undefined) return { path, key, outcome: 'ignored', reason: 'gray-rule-missing' };
  const item = toItem({ file, path, key, described: undefined, verbatim: true }, file.read(), decode);
  if (tag === undefined || !('config' in item)) return item;
  return { ...item, config: { ...item.config, gray: grayTargetFor({ kind: 'tag', tag }) } };
}
