const forget = (): void => undefined;

/** Runs tasks one at a time, in the order asked. One that fails holds up none of the others. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(task);
    // Without its value, which can be as large as the database and would stay until the next task.
    this.last = result.then(forget, forget);
    return result;
  }

  /** Resolves once all that was asked for so far has ended. */
  async settled(): Promise<void> {
    await this.last;
  }
}
