import type { Command } from 'commander';
import type { DoctorFlags } from '../actions/doctor.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption } from '../options.ts';

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description("Print the running server's findings: failed lookups, clients that are behind, broken content")
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk doctor', 'confdesk doctor --data-dir ./configs --json'))
    .action(async (flags: DoctorFlags) => (await import('../actions/doctor.ts')).doctor(flags));
}
