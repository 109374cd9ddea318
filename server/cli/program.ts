import { Command } from 'commander';
import { version } from '../../package.json';
import { accountsCommand } from './commands/accounts.ts';
import { configsCommand } from './commands/configs.ts';
import { doctorCommand } from './commands/doctor.ts';
import { eraseHistoryCommand } from './commands/erase-history.ts';
import { explainCommand } from './commands/explain.ts';
import { filesCommand } from './commands/files.ts';
import { moveCommand } from './commands/move.ts';
import { overrideCommand } from './commands/override.ts';
import { openCommand } from './commands/open.ts';
import { remotesCommand } from './commands/remotes.ts';
import { restoreCommand } from './commands/restore.ts';
import { serveCommand } from './commands/serve.ts';
import { servicesCommand } from './commands/services.ts';
import { setupCommand } from './commands/setup.ts';
import { simulateCommand } from './commands/simulate.ts';
import { transferCommand } from './commands/transfer.ts';
import { examples } from './help.ts';

/** Each of these files loads at every start, so it only describes its command and imports the work from actions/. */
const commands: ((program: Command) => void)[] = [
  openCommand,
  serveCommand,
  setupCommand,
  restoreCommand,
  moveCommand,
  eraseHistoryCommand,
  doctorCommand,
  explainCommand,
  filesCommand,
  simulateCommand,
  transferCommand,
  configsCommand,
  remotesCommand,
  overrideCommand,
  servicesCommand,
  accountsCommand,
];

const programFlags = ['-h', '--help', '-V', '--version'];

export async function runProgram(args: string[]): Promise<void> {
  const program = new Command('confdesk')
    .description('A Nacos-compatible config center for your desk. With no command, it opens the console.')
    .version(version)
    .addHelpText('after', examples('confdesk', 'confdesk serve --in-memory', 'confdesk help serve'));
  const [first] = args;
  for (const addTo of commands) {
    addTo(program);
    // Describing all the others would take a twentieth of a server's start.
    if (program.commands.some((command) => command.name() === first)) break;
  }

  // Commander's own default command would take a misspelt command for an argument of `open`.
  const namesNoCommand = first === undefined || (first.startsWith('-') && !programFlags.includes(first));
  if (namesNoCommand) {
    const open = program.commands.find((command) => command.name() === 'open');
    open?.showHelpAfterError('A command comes before its options, as in: confdesk ls --json');
  }
  await program.parseAsync(namesNoCommand ? ['open', ...args] : args, { from: 'user' });
}
