import { Option, type Command } from 'commander';
import { conflictPolicies } from '../../model/transfer.ts';
import type { ExportFlags } from '../actions/export.ts';
import type { ImportFlags } from '../actions/import.ts';
import { examples } from '../help.ts';
import { jsonOption, nonEmpty } from '../options.ts';
import { addTargetOptions, namespaceOption } from '../target-options.ts';

const addTransferOptions = (command: Command, existing: string): Command =>
  addTargetOptions(
    command
      .addOption(namespaceOption())
      .addOption(
        new Option('--on-conflict <policy>', `what to do where ${existing}`).choices(conflictPolicies).default('abort'),
      )
      .option('--dry-run', 'print what would happen, and write nothing'),
  ).addOption(jsonOption());

export function transferCommand(program: Command): void {
  addTransferOptions(program.command('import'), 'a config exists and differs')
    .description('Import a zip, a folder, a MySQL dump or a Nacos home, whole or not at all')
    .argument('<path>', 'a zip, a folder, a .sql file or one config file', nonEmpty)
    .option('-g, --group <group>', 'put every config in this group', nonEmpty)
    .option('--encoding <name>', 'read files that are not UTF-8 as this, such as gbk', nonEmpty)
    .option('--skip-invalid', 'leave out files that cannot be imported, instead of stopping')
    .option('-y, --yes', 'do not ask before writing to another server; needed without a terminal')
    .addHelpText(
      'after',
      examples(
        'confdesk import nacos_config_export.zip -n dev',
        'confdesk import sql/nacos_config.sql',
        'confdesk import ./configs --on-conflict overwrite --dry-run',
      ),
    )
    .action(async (path: string, flags: ImportFlags) => (await import('../actions/import.ts')).importPath(path, flags));

  addTransferOptions(program.command('export'), 'a file exists and differs')
    .description('Export one namespace or all, as a zip that Nacos imports, or as a folder')
    .argument('<path>', 'a name ending in .zip, or a folder', nonEmpty)
    .option('-g, --group <group>', 'export only this group', nonEmpty)
    .addOption(new Option('-A, --all-namespaces', 'export every namespace, each in a folder').conflicts('namespace'))
    .addOption(
      new Option('--format <version>', 'v1 is the zip of Nacos before 1.4.2').choices(['v1', 'v2']).default('v2'),
    )
    .addHelpText(
      'after',
      examples(
        'confdesk export dev.zip -n dev',
        'confdesk export all.zip -A',
        'confdesk export ./configs --server nacos.corp:8848',
      ),
    )
    .action(async (path: string, flags: ExportFlags) => (await import('../actions/export.ts')).exportPath(path, flags));
}
