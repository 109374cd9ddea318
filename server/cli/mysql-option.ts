import { Option, type Command } from 'commander';

/** It has no parser, because Commander's error would quote the value with its password. */
export const mysqlOption = (): Option =>
  new Option('--mysql <url>', 'the database, as mysql://user:password@host:port/database').env('CONFDESK_MYSQL');

/** Other users can list a process's arguments. A new title overwrites them. */
export function hideMysqlArgument(command: Command): void {
  if (command.getOptionValueSource('mysql') === 'cli') process.title = `confdesk ${command.name()}`;
}
