const terminalEveryMs = 100;
const logEveryMs = 2000;

/** Progress on stderr: one line that rewrites itself in a terminal, a line every few seconds in a log. */
export class Progress {
  private shownAt = Date.now();
  private onScreen = false;

  show(label: string, done: number, total: number): void {
    const { isTTY } = process.stderr;
    if (Date.now() - this.shownAt < (isTTY ? terminalEveryMs : logEveryMs)) return;
    this.shownAt = Date.now();
    this.clear();
    process.stderr.write(`${label}${total > 0 ? ` ${done} of ${total}` : '…'}${isTTY ? '' : '\n'}`);
    this.onScreen = isTTY;
  }

  /** Call it before printing anything else. */
  clear(): void {
    if (this.onScreen) process.stderr.write('\r\x1b[K');
    this.onScreen = false;
  }
}
