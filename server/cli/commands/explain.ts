import { Option, type Command } from 'commander';
import type { ExplainFlags } from '../actions/explain.ts';
import { examples } from '../help.ts';
import { jsonOption, nonEmpty } from '../options.ts';
import { addTargetOptions } from '../target-options.ts';

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, nonEmpty(text)];

export function explainCommand(program: Command): void {
  const serverHelp =
    "a Nacos or Confdesk server (default: the project's if it is on loopback, else the local Confdesk)";
  addTargetOptions(program.command('explain'), serverHelp)
    .description('Show which value a Spring Cloud Alibaba app ends up with, and why')
    .argument('[project-dir]', "the app's Maven or Gradle folder; with --all, the repository's", nonEmpty)
    .argument('[key]', 'one property, or a prefix such as spring.datasource (default: all)', nonEmpty)
    .option('--all', 'check every app and profile below the folder; exits with 1 unless all are sound')
    .option('--profile <name>', 'an active Spring profile; repeats', repeated)
    .option('--set <key=value>', "an argument on the app's command line; repeats", repeated)
    .option('-D, --define <key=value>', "a system property of the app's JVM; repeats", repeated)
    .option('--env <NAME=value>', "a variable in the app's environment; repeats", repeated)
    .option('--maven-profile <id>', 'an active Maven profile; repeats', repeated)
    .option('--alibaba <version>', "the Spring Cloud Alibaba version (default: the build's)", nonEmpty)
    .addOption(
      new Option('--mode <mode>', "how it loads Nacos configs (default: the build's)").choices(['bootstrap', 'import']),
    )
    .addOption(
      new Option('--offline', 'ask no server: see the app as it starts when its server is down').conflicts('server'),
    )
    .addOption(
      new Option('--app <url>', "a running app, whose actuator's env confirms each key")
        .argParser(nonEmpty)
        .conflicts(['all', 'offline']),
    )
    .addOption(
      new Option(
        '--client <name>',
        "the app's connected client, by nickname or id; with no folder, list the keys that it holds",
      ).argParser(nonEmpty),
    )
    .option('--no-client', "use no connected client's record")
    .option('--root <folder>', 'the folder that holds nacos/ and .m2/ (default: your home)', nonEmpty)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'confdesk explain ./orders',
        'confdesk explain ./gateway spring.cloud.gateway --app http://localhost:8080',
        'confdesk explain . --all --profile dev',
        'confdesk explain ./orders server.port --profile dev --env DB_HOST=db --json',
      ),
    )
    .action(async (folder: string | undefined, key: string | undefined, flags: ExplainFlags) => {
      // A server loads its API at the first call, and can do so while this process loads Spring's rules.
      const dataDir = flags.offline && !flags.client ? undefined : flags.dataDir;
      const { desk } = await (await import('../running-server.ts')).greetRunningServer(dataDir);
      await (await import('../actions/explain.ts')).explainProject(folder, key, flags, desk);
    });
}
