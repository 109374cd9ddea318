import { defineHandler, type Handler } from '../grpc/handler.ts';

/** The rest loads with the first fuzzy watch. `serveWatch` checks the parameters and the caller's namespace. */
function watchHandler(kind: 'Config' | 'Naming'): Handler {
  return defineHandler({
    request: `${kind}FuzzyWatchRequest`,
    response: `${kind}FuzzyWatchResponse`,
    kind: 'other',
    point: kind === 'Config' ? 'ConfigListen' : 'NamingSubscribe',
    shared: 'read',
    ability: 'fuzzyWatch',
    parse: () => undefined,
    handle: async (_, request) => (await import('./serve-watch.ts')).serveWatch(kind, request),
  });
}

export const fuzzyHandlers: readonly Handler[] = [watchHandler('Config'), watchHandler('Naming')];
