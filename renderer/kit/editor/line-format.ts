const BOM = '\uFEFF';
const NAMES = { '\n': 'LF', '\r\n': 'CRLF', '\r': 'CR' } as const;
type LineEnding = keyof typeof NAMES;

export interface LineFormat {
  bom: '' | typeof BOM;
  /** The line endings in use, commonest first. */
  endings: LineEnding[];
}

export function lineFormatOf(text: string): LineFormat {
  const counts = new Map<LineEnding, number>();
  for (const ending of (text.match(/\r\n?|\n/g) ?? []) as LineEnding[])
    counts.set(ending, (counts.get(ending) ?? 0) + 1);
  const endings = [...counts].sort((a, b) => b[1] - a[1]).map(([ending]) => ending);
  return { bom: text.startsWith(BOM) ? BOM : '', endings: endings.length > 0 ? endings : ['\n'] };
}

/** For example `LF`, or `CRLF + LF, BOM`. */
export function describeLineFormat(text: string): string {
  const { bom, endings } = lineFormatOf(text);
  return endings.map((ending) => NAMES[ending]).join(' + ') + (bom ? ', BOM' : '');
}

/** The text as CodeMirror holds it: no byte-order mark, and LF only. */
export function toEditorText(text: string): string {
  return text.slice(text.startsWith(BOM) ? 1 : 0).replace(/\r\n?/g, '\n');
}
