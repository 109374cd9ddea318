import { expect } from 'vitest';
import { grpcConnection } from './grpc.ts';
import { eventually } from './server.ts';

/** A connection that watches by pattern. `heard` checks all that it was pushed so far: `+key`, `-key` and `done`. */
export async function fuzzyApp(server: { grpcPort: number }, kind: 'Config' | 'Naming' = 'Config', headers = {}) {
  const connection = await grpcConnection(server);
  const describe = (change: any): string[] =>
    change.syncType?.startsWith('FINISH')
      ? ['done']
      : (change.contexts?.flatMap(describe) ?? [
          `${(change.changeType ?? change.changedType).startsWith('ADD') ? '+' : '-'}${change.groupKey ?? change.serviceKey}`,
        ]);
  const told = () => connection.pushes.flatMap(({ body }) => describe(body));
  return {
    connection,
    told,
    async watch(groupKeyPattern: string, fields = {}) {
      const body = { groupKeyPattern, watchType: 'WATCH', initializing: true, ...fields };
      return (await connection.call(`${kind}FuzzyWatchRequest`, body, headers)).body;
    },
    heard: (...expected: string[]) => eventually(() => expect(told()).toEqual(expected)),
  };
}
