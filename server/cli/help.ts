/** The last part of a command's help: `command.addHelpText('after', examples(...))`. */
export const examples = (...lines: string[]): string =>
  ['\nExamples:', ...lines.map((line) => `  $ ${line}`)].join('\n');
