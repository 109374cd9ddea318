/** The items of a comma-separated list, trimmed, without the empty ones. */
export function splitList(text = ''): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');
}
