/** Servers that share a database, each behind a link that a test can cut. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import { startServer, type ServerOptions } from '../../server/index.ts';
import type { MariaDb } from './mariadb.ts';

let databases = 0;

/** `script` makes the tables, which Confdesk otherwise does. */
export async function newDatabase(db: MariaDb, script = '') {
  const name = `nacos${++databases}`;
  await db.query(`CREATE DATABASE ${name}; USE ${name}; ${script}`);
  return {
    url: (port = db.port) => `mysql://root@127.0.0.1:${port}/${name}`,
    sql: (text: string) => db.query(text, name),
  };
}

export async function startNode(mysql: string, options: ServerOptions = {}, renewalMs = 200) {
  const server = await startServer({ mysql, log: () => undefined, ...options }, { scanMs: 100, renewalMs });
  onTestFinished(() => server.close());
  return server;
}

export async function startLink(port: number) {
  const sockets = new Set<Socket>();
  const link = {
    port: 0,
    isCut: false,
    /** All that the node has said since a test set this. */
    sent: undefined as string | undefined,
    /** Drops all traffic and closes nothing, as a pulled cable does. */
    isSilent: false,
    /** Ends the connection that commits the next change to this text, before or after the database has it. */
    loseCommit: undefined as { of: string; when: 'before' | 'after' } | undefined,
    cut() {
      link.isCut = true;
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer({ noDelay: true }, (near) => {
    if (link.isCut) return near.destroy();
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    let [isArmed, dropsReply] = [false, false];
    for (const socket of [near, far]) {
      sockets.add(socket.on('error', () => undefined));
      socket.on('close', () => link.isSilent || (sockets.delete(socket), near.destroy(), far.destroy()));
    }
    near.on('data', (bytes) => {
      if (link.isSilent) return;
      if (link.sent !== undefined) link.sent += bytes.toString();
      const loss = link.loseCommit;
      isArmed ||= loss !== undefined && bytes.includes(loss.of);
      if (loss && isArmed && bytes.includes('COMMIT')) {
        link.loseCommit = undefined;
        if (loss.when === 'before') return near.destroy();
        dropsReply = true;
      }
      far.write(bytes);
    });
    far.on('data', (bytes) => link.isSilent || (dropsReply ? near.destroy() : near.write(bytes)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  link.port = (server.address() as AddressInfo).port;
  onTestFinished(() => (link.cut(), void server.close()));
  return link;
}
