/**
 * Finds secret-looking values in text of any format. It reads no grammar, since broken and half-typed text must be
 * covered too, and in doubt it hides. Every pattern is bounded, so the time is linear in the text.
 * None repeats a choice or uses `{n,}`: V8 keeps a stack entry for each such repeat, and a long line would overflow it.
 */

export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Always this long, so that it does not tell a secret's length. */
export const mask = '••••••';

const secretAnywhere =
  /passw(?:or)?d|passphrase|secret|credential|(?:api|access|private)[-_]?key|密码|密钥|秘钥|口令|令牌/i;
const secretLastWord =
  /^(?:pwd|pw|(?:require|store|key)?pass|\w*tokens?|(?:app|aes|sign)?keys?|salt|authorization|ak|sk)$/;

/** A flattened key such as `db.credentials.user` is secret if any of its parts is. */
export function isSecretKey(key: string): boolean {
  if (secretAnywhere.test(key)) return true;
  return key.split('.').some((part) => {
    const words = part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g);
    return secretLastWord.test(words?.at(-1)?.toLowerCase() ?? '');
  });
}

/** Secret whatever their key is. The last group is what gets hidden. */
const shapes = [
  /:\/\/[^\s:/@]{0,256}:([^\s"]{1,256})@(?=[\w[$])/dg,
  /:([^\s:"]{1,256})@(?:tcp|unix)\(/dg,
  /jdbc:oracle:\w{1,8}:[^\s/@]{1,128}\/(\S{1,256})@/dg,
  /\b(?:Bearer|Basic) ((?=[\w+/.~-]{0,64}[\d=])[\w+/.~=-]{8}[\w+/.~=-]*)/dg,
  /(?<![\w-])(eyJ[\w-]{8}[\w-]*\.[\w.-]{8}[\w.-]*|(?:AKIA|ASIA|LTAI|AIza|gh[opsu]_|github_pat_|glpat-|xox[abp]-|sk[-_])[\w-]{12}[\w-]*)/dg,
  /-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----([^]*?)(?=-----END|$)/dg,
  // Parsers quote what they stumble over, and that is often a password with an odd first character.
  /(?:includes extra characters:|not resolve tag:|entity isn't defined:|end tag for element) (\S+)/dg,
];

const name = String.raw`(?<![\w.\-\u4e00-\u9fff])([\w.\-[\]\u4e00-\u9fff]{1,200})`;
const assignment = new RegExp(String.raw`${name}(?:\\?["'])?[ \t]{0,80}(?:=>|[:=：])[ \t]*`, 'g');
/** Properties files may separate with a space alone. */
const spaced = /^[ \t]{0,80}([a-z][\w.-]{0,200})[ \t]+([^\s:=]\S*)[ \t]*$/dgm;
const element = /<([\w.:-]{1,200})(?:\s[^<>]{0,500})?(?<!\/)>/g;
const elementText = /\s*<!\[CDATA\[[^]*?(?:]]>|$)|[^<]*/y;
/** A name and its value as two fields, as in Spring's XML and in Kubernetes' `env`. */
const namedValue =
  /\b(?:name|key)["']?[ \t]{0,8}[:=][ \t]{0,8}["']?([\w.-]{1,200})["']?(?:[\s,]{1,200}["']?value["']?[ \t]{0,8}[:=][ \t]*|\s{0,200}>(?:\s{0,200}<value>)?)/g;
const quoted = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"[^]*?(?<!\\)(?:\\\\)*"|'(?:[^]*?[^'])??(?:'')*'(?!')|\\".*?\\"/y;
/** A backslash at the end of a line continues it. */
const restOfLine = /[^]*?(?=$|(?<!\\\r?)\n|(?<!\\)\r|\r(?!\n)|[\u2028\u2029])/y;
const childLine = /(?:\r\n?|\n)([ \t]*)(- )?([\w.-]+:(?: +|$))?(.*)/my;

/** In order and apart. No span holds a line break, so masking keeps every line where it is. */
export function findSecrets(text: string): Span[] {
  const spans: Span[] = [];
  const addLastGroup = ({ indices }: RegExpExecArray): void => {
    const [from = 0, to = 0] = indices?.at(-1) ?? [];
    spans.push({ from, to });
  };
  for (const shape of shapes) for (const match of text.matchAll(shape)) addLastGroup(match);
  for (const match of text.matchAll(spaced)) if (isSecretKey(match[1] ?? '')) addLastGroup(match);
  for (const pattern of [assignment, namedValue, element]) {
    let covered = 0;
    for (const { 0: lead, 1: key = '', index } of text.matchAll(pattern)) {
      // In XML, `key="…"` names an entry.
      if (index < covered || !isSecretKey(key) || (lead === 'key=' && text[index + 4] === '"')) continue;
      for (const span of valueAt(text, index + lead.length, index)) {
        spans.push(span);
        covered = span.to;
      }
    }
  }
  return mergeSpans(spans).flatMap((span) => linesOf(text, span));
}

export function maskSecrets(text: string): string {
  let [masked, at] = ['', 0];
  for (const { from, to } of findSecrets(text)) {
    masked += text.slice(at, from) + mask;
    at = to;
  }
  return masked + text.slice(at);
}

/** For a value that is shown apart from its key. */
export function maskValue(key: string, value: string): string {
  return value !== '' && isSecretKey(key) ? mask : maskSecrets(value);
}

export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && span.from <= last.to) merged[merged.length - 1] = { from: last.from, to: Math.max(last.to, span.to) };
    else merged.push(span);
  }
  return merged;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function valueAt(text: string, from: number, keyAt: number): Span[] {
  const until = (end: RegExp): Span[] => [{ from, to: from + (matchAt(end, text, from)?.[0].length ?? 0) }];
  if (text[from - 1] === '>' && text[from - 2] !== '=') return until(elementText);
  const string = matchAt(quoted, text, from)?.[0];
  if (string) {
    const quote = /^(?:"""|'''|\\"|.)/.exec(string)?.[0] ?? '';
    return [{ from: from + quote.length, to: from + string.length - (string.endsWith(quote) ? quote.length : 0) }];
  }
  const lead = text.slice(Math.max(0, keyAt - 200), keyAt);
  if (/[?&]$/.test(lead)) return until(/[^\s&"]*/y);
  if (lead.endsWith('"') && /[\d\-tfn]/.test(text[from] ?? '')) return until(/[^\s,}]*/y);

  const to = from + (matchAt(restOfLine, text, from)?.[0].length ?? 0);
  const value = text.slice(from, to).trim();
  const opensBlock = /^(?:[|>][-+\d]*|[[{])?$/.test(value);
  const indent = lead.length - Math.max(lead.lastIndexOf('\n'), lead.lastIndexOf('\r')) - 1;
  const children = childrenOf(text, to, lead.endsWith('"') ? indent - 1 : indent, value === '');
  return opensBlock ? children : [{ from, to }, ...children];
}

/** What is indented below a key is its value too. The keys of a nested map stay readable. */
function childrenOf(text: string, at: number, indent: number, nested: boolean): Span[] {
  const spans: Span[] = [];
  for (let line = matchAt(childLine, text, at); line; line = matchAt(childLine, text, at)) {
    const [whole, spaces = '', dash, , value = ''] = line;
    const inside = spaces.length > indent || (nested && dash !== undefined && spaces.length === indent);
    if (!inside && whole.trim() !== '') break;
    const to = at + whole.length;
    spans.push({ from: nested ? to - value.length : at, to });
    at = to;
  }
  return spans;
}

function linesOf(text: string, { from, to }: Span): Span[] {
  return Array.from(text.slice(from, to).matchAll(/\S(?:.*\S)?/g), ({ 0: line, index }) => ({
    from: from + index,
    to: from + index + line.length,
  }));
}
