import { Option, type Command } from 'commander';
import type { SimulateFlags } from '../actions/simulate.ts';
import { examples } from '../help.ts';
import { jsonOption, nonEmpty, wholeNumber } from '../options.ts';
import { addKeyOptions, addTargetOptions } from '../target-options.ts';

export function simulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .description('Run simulated listeners and report the pushes that they get; it changes no config')
    .argument('<data-id...>', 'the configs that each client listens to')
    .option('--clients <number>', 'how many clients to run', wholeNumber(1, 10_000), 1)
    .addOption(
      new Option('--protocol <name>', 'http is like Java 1.4.8, grpc like Java 2.5.1')
        .choices(['http', 'grpc'])
        .default('http'),
    )
    .option('--seconds <number>', 'how long to listen (default: until Ctrl+C)', wholeNumber(0, 2_000_000))
    .option('--app <name>', "the clients' app name", nonEmpty)
    .option('--ip <address>', 'the IP that the first client claims; each further one takes the next', nonEmpty);
  addTargetOptions(addKeyOptions(command))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('confdesk simulate app.yaml', 'confdesk simulate --clients 1000 --protocol grpc --seconds 60 app.yaml'),
    )
    .action(async (dataIds: string[], flags: SimulateFlags) => {
      await (await import('../actions/simulate.ts')).simulate(dataIds, flags);
    });
}
