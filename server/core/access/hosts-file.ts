import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isLoopback } from './addresses.ts';

/** How long a name that was found is believed without a look at the file. */
const recheckMs = 1000;

export function systemHostsFile(): string {
  return process.platform === 'win32'
    ? join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'drivers', 'etc', 'hosts')
    : '/etc/hosts';
}

/**
 * The names that a hosts file maps to loopback. DNS is never asked, because a web page's owner controls its answers.
 * The file is first read when a name is asked about, and again whenever it has changed.
 */
export class HostsFile {
  private names = new Set<string>();
  private version = '';
  private checkedAt = -Infinity;

  constructor(private readonly path: string = systemHostsFile()) {}

  mapsToLoopback(name: string): boolean {
    if (!this.names.has(name) || performance.now() - this.checkedAt >= recheckMs) this.refresh();
    return this.names.has(name);
  }

  private refresh(): void {
    this.checkedAt = performance.now();
    try {
      const { ino, size, mtimeMs } = statSync(this.path);
      const version = `${ino} ${size} ${mtimeMs}`;
      if (version !== this.version) this.names = loopbackNamesIn(readFileSync(this.path, 'utf8'));
      this.version = version;
    } catch {
      // A file that cannot be read allows no name. The refusal then says how to allow one.
      this.names = new Set();
      this.version = '';
    }
  }
}

function loopbackNamesIn(text: string): Set<string> {
  const names = new Set<string>();
  for (const line of text.toLowerCase().split(/[\r\n]+/)) {
    const [address = '', ...mapped] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (isLoopback(address)) for (const name of mapped) names.add(name.replace(/\.$/, ''));
  }
  return names;
}
