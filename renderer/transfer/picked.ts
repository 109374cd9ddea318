/** Files as a browser hands them over, by drop or by chooser. */
import { isSystemFolder } from '../../server/model/system-files.ts';
import { nacosDataPath, transferLimits } from '../../server/model/transfer.ts';
import { t } from './messages.ts';

interface PickedFile {
  readonly path: string;
  readonly file: File;
}

export interface Picked {
  readonly name: string;
  readonly files: () => Promise<PickedFile[]>;
}

const READS_AT_ONCE = 200;

export function fromChooser(chosen: readonly File[]): Picked {
  const folder = chosen[0]?.webkitRelativePath.split('/')[0];
  const files = chosen
    .map((file) => ({ path: folder ? file.webkitRelativePath.slice(folder.length + 1) : file.name, file }))
    .filter(({ path }) => !path.split('/').slice(0, -1).some(isSystemFolder));
  return { name: folder || chosen.map(({ name }) => name).join(', '), files: () => Promise.resolve(files) };
}

/** Call it during the event: the browser empties the transfer afterwards. */
export function fromDrop({ items, files }: DataTransfer): Picked {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return fromChooser([...files]);
  return {
    name: entries.map(({ name }) => name).join(', '),
    async files() {
      const found: PickedFile[] = [];
      const [only] = entries;
      await collect(only && entries.length === 1 ? await childrenOf(only) : entries, '', found);
      return found;
    },
  };
}

async function childrenOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children.sort((a, b) => (a.name < b.name ? -1 : 1));
    children.push(...batch);
  }
}

async function collect(entries: readonly FileSystemEntry[], prefix: string, found: PickedFile[]): Promise<void> {
  const plain = entries.filter((entry): entry is FileSystemFileEntry => entry.isFile);
  checkLimits(found.length + plain.length, 0);
  const files = await Promise.all(
    plain.map((entry) => new Promise<File>((resolve, reject) => entry.file(resolve, reject))),
  );
  for (const file of files) found.push({ path: prefix + file.name, file });
  for (const folder of entries.filter(({ isDirectory, name }) => isDirectory && !isSystemFolder(name))) {
    await collect(await childrenOf(folder), `${prefix}${folder.name}/`, found);
  }
}

function checkLimits(count: number, bytes: number): void {
  if (count > transferLimits.files || bytes > transferLimits.totalBytes) throw new Error(t('tooMuch'));
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(';base64,')[1] ?? '');
    reader.onerror = () => reject(new Error(t('cannotRead', { name: file.name })));
    reader.readAsDataURL(file);
  });
}

/** Of a Nacos home only its configs are sent, and an empty file to say that it has a Derby database. */
function withoutNacosProgram(name: string, files: PickedFile[]): PickedFile[] {
  const folderOf = ({ path }: PickedFile): string | undefined => nacosDataPath.exec(`${name}/${path}`)?.[2];
  const isExport = files.some(({ path }) => /(^|\/)\.meta(data)?\.yml$/.test(path));
  if (isExport || !files.some(folderOf)) return files;
  const derby = files.filter((file) => folderOf(file) === 'derby-data');
  return [
    ...files.filter((file) => (folderOf(file) ?? 'derby-data') !== 'derby-data'),
    ...derby.slice(0, 1).map(({ path }) => ({ path, file: new File([], path) })),
  ];
}

export async function toUpload(picked: Picked): Promise<{ path: string; base64: string }[]> {
  const files = withoutNacosProgram(picked.name, await picked.files());
  checkLimits(
    files.length,
    files.reduce((sum, { file }) => sum + file.size, 0),
  );
  const upload: { path: string; base64: string }[] = [];
  for (let start = 0; start < files.length; start += READS_AT_ONCE) {
    const batch = files.slice(start, start + READS_AT_ONCE);
    upload.push(...(await Promise.all(batch.map(async ({ path, file }) => ({ path, base64: await base64Of(file) })))));
  }
  return upload;
}
