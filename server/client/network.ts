import type { Socket } from 'node:net';
import { ConfdeskError } from '../model/errors.ts';

/** The cable of one simulated client. */
export class Network {
  /** While the cable is out, the error that every request gets. */
  cut: ConfdeskError | undefined;
  private readonly sockets = new Set<Socket>();

  carry(socket: Socket): void {
    this.sockets.add(socket);
    socket.once('close', () => this.sockets.delete(socket));
  }

  unplug(): void {
    this.cut = new ConfdeskError('unreachable', 'The network is down.', { sent: false });
    for (const socket of this.sockets) socket.destroy();
  }

  plugIn(): void {
    this.cut = undefined;
  }
}
