import type { Duplex } from 'node:stream';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

/** One simulated client's network connection, which the user can unplug. */
export class Network {
  /** While it is unplugged, the error that every request gets. */
  cut: ConfdeskError | undefined;
  private readonly sockets = new Set<Duplex>();

  carry(socket: Duplex): void {
    this.sockets.add(socket);
    socket.once('close', () => this.sockets.delete(socket));
  }

  unplug(): void {
    this.cut = new ConfdeskError('unreachable', say('remotes.network-down'), { sent: false });
    for (const socket of this.sockets) socket.destroy();
  }

  plugIn(): void {
    this.cut = undefined;
  }
}
