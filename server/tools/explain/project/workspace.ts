/** One look at the disk. The apps of a repository share parents and libraries, which are then read once. */
export class Workspace {
  private readonly results = new Map<string, unknown>();

  /** `home` is the folder that holds `.m2/`. */
  constructor(readonly home: string) {}

  once<Result>(id: string, read: () => Result): Result {
    if (!this.results.has(id)) this.results.set(id, read());
    return this.results.get(id) as Result;
  }
}
