import { Argument, type Command } from 'commander';
import type { MoveRequest } from '../../move.ts';
import type { MoveFlags } from '../actions/move.ts';
import { examples } from '../help.ts';
import { hideMysqlArgument, mysqlOption } from '../mysql-option.ts';
import { dataDirOption, jsonOption } from '../options.ts';

export function moveCommand(program: Command): void {
  program
    .command('move')
    .description("Copy a stopped server's data to MySQL, or from MySQL to its data folder, after a preview")
    .addArgument(new Argument('<direction>').choices(['to-mysql', 'from-mysql']))
    .addOption(mysqlOption().makeOptionMandatory())
    .option('--no-history', 'copy only the current versions')
    .option('-y, --yes', 'do not ask')
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk move to-mysql --mysql mysql://nacos:secret@db.corp/nacos'))
    .action(async (direction: MoveRequest['direction'], flags: MoveFlags, command: Command) => {
      hideMysqlArgument(command);
      await (await import('../actions/move.ts')).moveData(direction, flags);
    });
}
