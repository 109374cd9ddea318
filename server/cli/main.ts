#!/usr/bin/env node
import { describeFailure, systemCode } from '../model/errors.ts';
import { note } from './output.ts';
import { runProgram } from './program.ts';

// `confdesk serve | head -1` closes the pipe, and a full disk fails a redirected log. Neither may stop the server.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error) => {
  if (systemCode(error) === 'EPIPE') return;
  note(`The output could not be written (${describeFailure(error)}).`);
  process.exitCode = 1;
});

try {
  await runProgram(process.argv.slice(2));
} catch (error) {
  // Exiting at once would cut off whatever a pipe has yet to take.
  process.stdout.write('', () => process.stderr.write(`${describeFailure(error)}\n`, () => process.exit(1)));
}
