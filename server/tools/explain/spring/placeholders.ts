export interface Unresolved {
  /** `unseen` is a value that only the running app has, such as `random.uuid`. */
  readonly reason: 'missing' | 'cycle' | 'too-large' | 'unseen' | 'map';
  readonly key: string;
}

export type Resolution = string | Unresolved;

const maxDepth = 100;
const maxLength = 4 * 1024 * 1024;
/** For all values together, since each may copy a large one. */
const maxTotalLength = 64 * 1024 * 1024;

/** Resolves `${key}` and `${key:default}` as Spring does when a property is read. */
export class Placeholders {
  /** Keys that nothing defined, whether or not a default stood in. */
  readonly missing = new Set<string>();
  /** Keys that a placeholder asked for. */
  readonly named = new Set<string>();
  private readonly resolved = new Map<string, Resolution | undefined>();
  private totalLength = 0;
  private depth = 0;

  /** From Spring 6.2 (`modern`), a backslash escapes a placeholder, and a default is looked at only if it is needed. */
  constructor(
    private readonly rawValue: (key: string) => Resolution | undefined,
    private readonly modern: boolean,
  ) {}

  valueOf(key: string): Resolution | undefined {
    if (this.resolved.has(key)) return this.resolved.get(key);
    this.resolved.set(key, { reason: 'cycle', key });
    const raw = this.rawValue(key);
    const value = typeof raw === 'string' ? this.resolve(raw) : raw;
    this.resolved.set(key, value);
    return value;
  }

  /** With `lenient`, a placeholder that cannot be resolved stays as written, as it does in binding. */
  resolve(text: string, lenient = false): Resolution {
    let result = '';
    let done = 0;
    for (let start = text.indexOf('${'); start >= 0; start = text.indexOf('${', done)) {
      const end = indexOutsideBraces(text, '}', start + 2);
      if (end < 0) break;
      const written = text.slice(start, end + 1);
      const escaped = this.modern && text[start - 1] === '\\';
      const value = escaped ? written : this.substitute(written.slice(2, -1));
      if (typeof value !== 'string' && !lenient) return value;
      const replacement = typeof value === 'string' ? value : written;
      result += text.slice(done, escaped ? start - 1 : start) + replacement;
      done = end + 1;
      if (result.length > maxLength || (this.totalLength += replacement.length) > maxTotalLength) {
        return { reason: 'too-large', key: written.slice(2, -1) };
      }
    }
    return result + text.slice(done);
  }

  private substitute(inner: string): Resolution {
    if (this.depth >= maxDepth) return { reason: 'too-large', key: inner.slice(0, 100) };
    this.depth++;
    try {
      const colon = indexOutsideBraces(inner, ':', 0);
      const key = this.resolve(colon < 0 ? inner : inner.slice(0, colon));
      if (typeof key !== 'string') return key;
      this.named.add(key);
      const value = this.valueOf(key);
      if (value === undefined) this.missing.add(key);
      if (colon < 0) return value ?? { reason: 'missing', key };
      if (value !== undefined && this.modern) return value;
      const fallback = this.resolve(inner.slice(colon + 1));
      return typeof fallback === 'string' ? (value ?? fallback) : fallback;
    } finally {
      this.depth--;
    }
  }
}

function indexOutsideBraces(text: string, character: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    if (depth === 0 && text[at] === character) return at;
    if (text[at] === '{') depth++;
    else if (text[at] === '}') depth--;
  }
  return -1;
}
