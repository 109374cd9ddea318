import { strangerLimits } from '../../../core/access/gate.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import type { GrpcCall } from '../../../net/grpc-port.ts';
import type { Connection } from './connection.ts';

export type MessageSource = Pick<GrpcCall, 'onMessage'>;

/** Bounds what a connection's open calls hold between them, for as long as its address has shown no credentials. */
export class StrangerBudget {
  private calls = 0;
  private bytes = 0;

  constructor(private readonly connection: Connection) {}

  /** Returns where to take the call's messages from. */
  charge(call: GrpcCall): MessageSource {
    if (!this.connection.isStranger) return call;
    // A compressed message counts by its full size.
    let [received, decoded, charged] = [0, 0, 0];
    const recount = (): void => {
      this.bytes += Math.max(received, decoded) - charged;
      charged = Math.max(received, decoded);
      const over = this.calls > strangerLimits.callsPerConnection || this.bytes > strangerLimits.requestBytes;
      if (over && this.connection.isStranger) this.connection.close();
    };
    call.stream.on('data', ({ length }: Buffer) => {
      received += length;
      recount();
    });
    call.stream.on('close', () => {
      this.calls--;
      this.bytes -= charged;
    });
    this.calls++;
    recount();
    return {
      onMessage: (listener) =>
        call.onMessage((message) => {
          decoded += message.length;
          recount();
          if (this.connection.closed)
            throw new ConfdeskError('too-large', inEnglish('Log in before sending this much.'));
          listener(message);
        }, strangerLimits.requestBytes),
    };
  }
}
