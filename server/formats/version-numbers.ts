/** `2.2.9.RELEASE` gives `2.2.9`. */
export function versionNumber(version: string): string | undefined {
  return /^\d+(\.\d+)+/.exec(version)?.[0];
}

/** By up to four numbers. A missing one is 0, and a word such as `RELEASE` is ignored. */
export function isAtLeast(version: string, minimum: string): boolean {
  const [a = [], b = []] = [version, minimum].map((each) => each.split('.').map((part) => parseInt(part) || 0));
  return ([0, 1, 2, 3].map((index) => (a[index] ?? 0) - (b[index] ?? 0)).find((difference) => difference) ?? 0) >= 0;
}
