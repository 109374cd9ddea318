import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { medianOutcome, toMarkdown, toRows, type Results } from './report.ts';
import { bareNode, confdesk, peer, type Server, type Target } from './targets.ts';
import { loadWorkloads, runWorkload, workloadNames, type NamedWorkload, type Outcome } from './workload.ts';

const defaultWarmupSeconds = 2;
/** Before each round but the first. */
const laterWarmupSeconds = 1;

function parseSeconds(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds.');
}

function parseRounds(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

function addPeer(text: string, peers: Target[] = []): Target[] {
  const [, name, where] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !where) throw new InvalidArgumentError('Write NAME=127.0.0.1:PORT or NAME=COMMAND.');
  if ([confdesk, bareNode, ...peers].some((each) => each.name === name)) {
    throw new InvalidArgumentError(`The name ${name} is taken.`);
  }
  try {
    return [...peers, peer(name, where)];
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

/** The key '' holds the warm-up of every server that has none of its own. */
function addWarmup(text: string, warmups = new Map<string, number>()): Map<string, number> {
  const split = text.lastIndexOf('=');
  return warmups.set(text.slice(0, Math.max(split, 0)), parseSeconds(text.slice(split + 1)));
}

function addWorkloads(text: string, names: string[] = []): string[] {
  const chosen = text.split(',');
  if (chosen.every((name) => workloadNames.includes(name))) return [...new Set([...names, ...chosen])];
  throw new InvalidArgumentError(`Choose from ${workloadNames.join(', ')}.`);
}

const program = new Command('npm run bench --')
  .description('Measures the built Confdesk, bare Node and other Nacos-compatible servers, workload by workload.')
  .option('--peer <name=where>', 'a loopback address, or a start command with {port} and {data}; repeats', addPeer)
  .option('--warmup <[name=]seconds>', `warm-up per workload (default: ${defaultWarmupSeconds}); repeats`, addWarmup)
  .option('--seconds <seconds>', 'time measured per workload and round', parseSeconds, 5)
  .option('--rounds <count>', 'how often the servers take turns at each workload; the median counts', parseRounds, 1)
  .option('--only <workloads>', `any of ${workloadNames.join(', ')}, joined by commas`, addWorkloads)
  .option('--no-bare', 'leave out bare Node')
  .option('--json <file>', 'also write the figures to this file')
  .addHelpText(
    'after',
    `
A peer given by address is left holding many configs in the group CONFDESK_BENCH, so use one that you can discard.

Example:
  npm run bench -- --peer 'Nacos=./start-nacos.sh {port} {data}' --warmup Nacos=60 --peer r-nacos=127.0.0.1:8848`,
  )
  .parse();

const { peer: peers = [], warmup = new Map(), seconds, rounds, only = workloadNames, bare, json } = program.opts();
const targets: Target[] = [confdesk, ...(bare ? [bareNode] : []), ...peers];
const targetNames = targets.map(({ name }) => name);
for (const name of warmup.keys()) {
  if (name && !targetNames.includes(name)) program.error(`error: --warmup names ${name}, which is not being measured.`);
}
if (!seconds) program.error('error: --seconds must be above 0.');

const workloads = await loadWorkloads(only);
const warmupOf = (name: string): number => warmup.get(name) ?? warmup.get('') ?? defaultWarmupSeconds;

/** The servers take turns at each workload before the next begins, because a machine's speed drifts within minutes. */
async function measure(): Promise<Results> {
  const results: Results = new Map(targetNames.map((name) => [name, new Map<string, Outcome>()]));
  const servers = new Map<Target, Server | Error>();
  // The longest warm-up comes first, so that it does not stand between two measurements.
  const inOrder = targets.toSorted((a, b) => warmupOf(b.name) - warmupOf(a.name));

  async function takeTurn(workload: NamedWorkload, target: Target, isFirst: boolean): Promise<Outcome> {
    const server = servers.get(target) ?? (await target.start().catch((error: Error) => error));
    servers.set(target, server);
    if (server instanceof Error) return { error: server.message };
    const warmupSeconds = Math.min(warmupOf(target.name), isFirst ? Infinity : laterWarmupSeconds);
    return runWorkload(workload, { target, server, seconds, warmupSeconds });
  }

  for (const workload of workloads) {
    const outcomes = new Map((workload.confdeskOnly ? [confdesk] : inOrder).map((each) => [each, [] as Outcome[]]));
    for (let round = 0; round < rounds; round++) {
      for (const [target, taken] of outcomes) {
        const outcome = await takeTurn(workload, target, round === 0);
        taken.push(outcome);
        const summary = 'error' in outcome ? outcome.error : outcome.figures.map((each) => each?.toFixed(1)).join(', ');
        console.error(`${target.name}, ${workload.name}: ${summary || 'not measurable'}`);
      }
    }
    for (const [{ name }, taken] of outcomes) results.get(name)!.set(workload.name, medianOutcome(taken));
  }
  for (const server of servers.values()) if (!(server instanceof Error)) await server.stop();
  return results;
}

// Exiting, unlike dying of the signal, stops the servers.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

const results = await measure();
const rows = toRows(workloads, results);
const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${process.platform}, Node ${process.version}`;
console.log(`${toMarkdown(rows, targetNames)}\n\nServer and load generator shared ${machine}.`);
if (json) {
  const warmupSeconds = Object.fromEntries(targetNames.map((name) => [name, warmupOf(name)]));
  writeFileSync(json, `${JSON.stringify({ machine, seconds, rounds, warmupSeconds, rows }, null, 2)}\n`);
}
const failed = rows.some((row) => Object.values(row.targets).some((cell) => 'error' in cell));
// A workload that stalled may still be waiting.
process.stdout.write('', () => process.exit(failed ? 1 : 0));
