#!/usr/bin/env node
import { describeFailure } from '../errors.ts';
import { runProgram } from './program.ts';

// `confdesk serve | head -1` closes the pipe, and a full disk fails a redirected log. Neither may stop the server.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await runProgram(process.argv.slice(2));
} catch (error) {
  process.stderr.write(`${describeFailure(error)}\n`, () => process.exit(1));
}
