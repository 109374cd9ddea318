import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The licence of every library that one of these bundled files came from. */
export async function licenceNotices(bundledFiles: string[]): Promise<string> {
  const folders = new Set(
    bundledFiles.flatMap((file) => /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/'))?.[0] ?? []),
  );
  const notices = new Set(await Promise.all([...folders].map(noticeFor)));
  return ['Confdesk includes these libraries, each under its own licence.\n', ...[...notices].sort()].join(
    `\n${'-'.repeat(80)}\n`,
  );
}

async function noticeFor(folder: string): Promise<string> {
  const read = (file: string): Promise<string> => readFile(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(await read('package.json')) as Record<string, string | undefined>;
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0 && !license) throw new Error(`${folder} states no licence, so it cannot be bundled.`);
  const heading = [name, version, license && `(${license})`].filter(Boolean).join(' ');
  return [`${heading}\n`, ...(await Promise.all(files.map(read)))].join('\n');
}
