import { eastAsianWidth } from 'get-east-asian-width';

/** Other people's text must not steer the terminal, or start a line of its own. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t]/gu, (control) =>
    control === '\n' ? '\\n' : `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** A terminal gives a Chinese character two cells. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** Lines of aligned columns. */
export function columns(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable).map((text) => ({ text, width: widthOf(text) })));
  const widths: number[] = [];
  for (const row of cells) row.forEach(({ width }, index) => (widths[index] = Math.max(widths[index] ?? 0, width)));
  const lines = cells.map((row) =>
    row.map(({ text, width }, index) => text + ' '.repeat((widths[index] ?? 0) - width)),
  );
  return lines.map((line) => line.join('  ').trimEnd()).join('\n');
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
