import { expect, onTestFinished, test } from 'vitest';
import { GrpcChannel } from '../../server/client/grpc-channel.ts';
import { parseServerAddress } from '../../server/client/server-address.ts';
import { GrpcStatus } from '../../server/net/grpc-frames.ts';
import { createGrpcPort } from '../../server/net/grpc-port.ts';
import { listen } from '../../server/net/listen.ts';
import { grpcPortOffset } from '../../server/wire/nacos-ports.ts';

test.for(['in its headers', 'in its trailers'])('a call that is turned down %s says why', async (where) => {
  const server = createGrpcPort(1000, () => (_path, call) => {
    if (where === 'in its trailers') call.begin();
    call.fail(GrpcStatus.resourceExhausted, 'Too much is under way, 100%.');
    return true;
  });
  const listening = await listen(server, '127.0.0.1', 0);
  const channel = new GrpcChannel(parseServerAddress(`127.0.0.1:${listening.port - grpcPortOffset}`), {}, () => {});
  onTestFinished(async () => {
    channel.close();
    await listening.close();
  });
  await expect(channel.call('ServerCheckRequest', {}, {}, 10_000)).rejects.toMatchObject({
    code: 'throttled',
    message: expect.stringContaining('Too much is under way, 100%.'),
  });
});
