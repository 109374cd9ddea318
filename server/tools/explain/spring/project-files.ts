import { readdir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { typeFromExtension } from '../../../model/config-type.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import { decodeLossily, decoderFor } from '../../../runtime/text.ts';
import { readProjectFile, resolveWritten } from '../project/disk.ts';
import type { Project, Resource } from '../project/project.ts';
import { loadDocuments, noteInvisibleText } from './documents.ts';
import { documentSources, type Source } from './source.ts';

/** In one place, the first of these wins. */
export const fileExtensions = ['properties', 'yml', 'yaml'];

/** Reads the app's own files by Spring location: `classpath:/x.yml`, or `file:./x.yml` in the project's folder. */
export class ProjectFiles {
  constructor(
    private readonly project: Project,
    private readonly boot: string,
    private readonly notes: Notes,
  ) {}

  /** The file's documents, the last first; undefined if there is no such file. */
  async load(location: string, extension = location, encoding?: string): Promise<Source[] | undefined> {
    const resource = await this.find(location);
    if (!resource) return undefined;
    const { path, bytes, filter } = resource;
    const name = path ? relative(this.project.folder ?? '', path).replaceAll(sep, '/') : location;
    const type = typeFromExtension(extension);
    if (type !== 'yaml' && type !== 'properties') throw new StartFailure(say('explain.no-loader', { name }));

    const text = type === 'yaml' ? decodeLossily(bytes) : (decoderFor(encoding)?.(bytes) ?? bytes.toString('latin1'));
    if (type === 'yaml' && text.includes('\uFFFD') && !bytes.includes('\uFFFD')) {
      throw new StartFailure(say('explain.not-utf8', { name }));
    }
    noteInvisibleText(name, text, type, this.notes);
    if (type === 'properties' && !encoding && /^[ \t]*[^#!\s].*[\x80-\xFF]/m.test(text.replace(/^\xEF\xBB\xBF/, ''))) {
      this.notes.add('warning', 'latin-1', { file: name });
    }
    return documentSources({ name, kind: 'file', path }, loadDocuments(name, filter?.(text) ?? text, type, this.boot));
  }

  /** Whether a library that could not be read may hold this file. */
  mayBeInLibrary(location: string): boolean {
    return location.startsWith('classpath') && this.project.build.unread.length > 0;
  }

  /** Turns a folder that ends in a wildcard into its subfolders, in the order of their names. */
  async folders(location: string): Promise<string[]> {
    if (!location.endsWith('*/')) return [location];
    const parent = location.slice(0, -2);
    const path = this.onDisk(parent);
    const entries = path ? await readdir(path, { withFileTypes: true }).catch(() => []) : [];
    return entries.flatMap((entry) => (entry.isDirectory() ? `${parent}${entry.name}/` : [])).sort();
  }

  private async find(location: string): Promise<Resource | undefined> {
    const path = this.onDisk(location);
    if (!path) return this.project.resource(join('/', location.replace(/^classpath\*?:/, '')).slice(1));
    const bytes = await readProjectFile(path);
    return bytes && { path, bytes };
  }

  private onDisk(location: string): string | undefined {
    const { folder } = this.project;
    return folder && !location.startsWith('classpath')
      ? resolveWritten(folder, location.replace(/^file:(\/\/)?/, ''))
      : undefined;
  }
}
