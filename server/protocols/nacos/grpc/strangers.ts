import { strangerLimits } from '../../../core/access/gate.ts';
import type { GrpcCall } from '../../grpc-port.ts';
import type { Connection } from './connection.ts';

/** Bounds what a connection's open calls hold between them, for as long as its address has shown no credentials. */
export class StrangerBudget {
  private calls = 0;
  private bytes = 0;

  constructor(private readonly connection: Connection) {}

  /** Returns the call's own size limit, if it has a lower one than usual. */
  charge({ stream }: GrpcCall): number | undefined {
    const { connection } = this;
    if (!connection.isStranger) return undefined;
    let received = 0;
    const check = (): void => {
      const over = this.calls > strangerLimits.callsPerConnection || this.bytes > strangerLimits.requestBytes;
      if (over && connection.isStranger) connection.close();
    };
    stream.on('data', ({ length }: Buffer) => {
      received += length;
      this.bytes += length;
      check();
    });
    stream.on('close', () => {
      this.calls--;
      this.bytes -= received;
    });
    this.calls++;
    check();
    return strangerLimits.requestBytes;
  }
}
