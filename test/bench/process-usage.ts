import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A server is its whole process group, because a start command may be a script around it. */
function members(groupId: number): { pid: number; rssKb: number }[] {
  return execFileSync('ps', ['-A', '-o', 'pgid=,pid=,rss='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([pgid]) => pgid === groupId)
    .map(([, pid, rssKb]) => ({ pid: pid!, rssKb: rssKb! }));
}

export function residentMb(groupId: number | undefined): number | undefined {
  if (!groupId || process.platform === 'win32') return undefined;
  const running = members(groupId);
  if (!running.length) throw new Error('The server is no longer running.');
  return running.reduce((sum, { rssKb }) => sum + rssKb, 0) / 1024;
}

/** User and system time of all threads. Linux only. */
export function cpuSeconds(groupId: number | undefined): number | undefined {
  if (!groupId || process.platform !== 'linux') return undefined;
  const ticksPerSecond = 100;
  return members(groupId).reduce((sum, { pid }) => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    return sum + (Number(fields[11]) + Number(fields[12])) / ticksPerSecond;
  }, 0);
}
