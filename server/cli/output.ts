export interface OutputFlags {
  json?: boolean;
}

/** Prints a result on stdout: one line of JSON under `--json`, so that a stream of results can be read line by line. */
export function report<Result>({ json }: OutputFlags, result: Result, asText: (result: Result) => string): void {
  process.stdout.write(`${json ? JSON.stringify(result) : asText(result)}\n`);
}

/** Prints a remark or log line on stderr, where it stays out of a script's input. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}
