/**
 * Node takes most of a millisecond for each file that it imports, and left alone the bundler would cut a server's
 * start into ninety. So the modules that the same usual runs need go into one chunk.
 */
import { join } from 'node:path';
import type { ChunkingContext, CodeSplittingGroup } from 'rolldown';
import { root } from './paths.ts';

/** Each run, by the modules of `server/` that it starts from or imports late. */
const usualRuns = {
  cli: ['cli/program.ts'],
  serve: ['cli/actions/serve.ts'],
  server: ['index.ts', 'protocols/nacos/servers.ts'],
  get: ['cli/actions/configs.ts', 'client/admin/index.ts'],
  explain: ['cli/actions/explain.ts'],
  call: ['cli/running-server.ts', 'console/client.ts'],
  answer: [
    'console/calls.ts',
    ...['system', 'explain', 'remotes'].map((part) => `console/routers/${part}.ts`),
    'tools/explain/evidence/client-record.ts',
    'tools/remotes/index.ts',
  ],
};

/** What a server shares with these is small, so one chunk for all of it is cheaper than one for each combination. */
const lightRuns = ['cli', 'get', 'call'];

function importedFrom(starts: readonly string[], context: ChunkingContext): Set<string> {
  const found = new Set(starts.map((start) => join(root, 'server', start)));
  for (const id of found) {
    const module = context.getModuleInfo(id);
    if (!module && id.startsWith(join(root, 'server'))) throw new Error(`${id} is not in the bundle.`);
    for (const imported of module?.importedIds ?? []) found.add(imported);
  }
  return found;
}

export function chunksOfUsualRuns(): CodeSplittingGroup {
  let runs: [name: string, modules: Set<string>][] | undefined;
  return {
    includeDependenciesRecursively: false,
    name(id, context) {
      runs ??= Object.entries(usualRuns).map(([name, starts]) => [name, importedFrom(starts, context)]);
      const needing = runs.filter(([, modules]) => modules.has(id)).map(([name]) => name);
      if (needing.includes('server') && needing.some((run) => lightRuns.includes(run))) return 'common';
      return needing.length > 0 ? needing.join('-') : null;
    },
  };
}
