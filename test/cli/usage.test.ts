import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { cliPath, confdesk, expectOneSentence, launch, tempFolder } from './support.ts';

test('the program and every command it lists have help with an example', async () => {
  const { stdout } = await confdesk(['--help']).ended;
  const listed = [...stdout.split('Commands:')[1]!.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name!);
  expect(listed).toEqual(expect.arrayContaining(['open', 'serve']));
  expect(stdout).toContain('$ confdesk');
  for (const name of listed.filter((name) => name !== 'help')) {
    expect(await confdesk([name, '--help']).ended).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`$ confdesk ${name}`),
    });
  }
});

test('prints its version', async () => {
  expect(await confdesk(['--version']).ended).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test.runIf(process.platform === 'linux')('output that cannot be saved is a failure', async () => {
  const listing = ['restore', '--list', '--data-dir', await tempFolder()];
  const end = await launch('sh', ['-c', 'exec "$@" > /dev/full', 'sh', process.execPath, cliPath, ...listing]).ended;
  expectOneSentence(end, 'could not be written');
});

test('options before a command get a hint', async () => {
  const stderr = expect.stringContaining('comes before its options');
  expect(await confdesk(['--json', 'ls']).ended).toMatchObject({ code: 1, stderr });
});

test('a misspelt command gets a suggestion', async () => {
  expect(await confdesk(['srve']).ended).toMatchObject({ code: 1, stderr: expect.stringContaining('mean serve?') });
});

test.each([
  [['--port', 'abc'], 'whole number'],
  [['--port', '8848.5'], 'whole number'],
  [['--port', '64536'], 'from 0 to 64535'],
  [['--console-port', '65536'], 'from 0 to 65535'],
  [['--data-dir', ''], 'empty'],
  [['--host', ''], 'empty'],
  [['--data-dir', 'x', '--in-memory'], 'cannot be used with'],
  [['--in-memory', '--port', '0', '--host', 'nacos.corp'], 'IP address'],
  [['--in-memory', '--port', '0', '--writable'], '--host'],
])('serve %j is refused in one sentence', async (args, words) => {
  expectOneSentence(await confdesk(['serve', ...args]).ended, words);
});
