// Nacos's gRPC envelope. Plain JavaScript, so that the bare server can load it without a compiler.
import protobuf from 'protobufjs/minimal.js';

const headerBytes = 5;
const tag = (field) => (field << 3) | 2;

/** One gRPC frame holding Payload { 2: Metadata { 3: type, 8: clientIp }, 3: Any { 2: JSON } }. */
export function encode(type, body, headers = {}) {
  const writer = protobuf.Writer.create();
  writer.uint32(tag(2)).fork().uint32(tag(3)).string(type).uint32(tag(8)).string('127.0.0.1');
  for (const [name, value] of Object.entries(headers)) {
    writer.uint32(tag(7)).fork().uint32(tag(1)).string(name).uint32(tag(2)).string(value).ldelim();
  }
  writer.ldelim();
  writer.uint32(tag(3)).fork().uint32(tag(2)).string(JSON.stringify(body)).ldelim();
  const message = writer.finish();
  const frame = Buffer.allocUnsafe(headerBytes + message.length);
  frame[0] = 0;
  frame.writeUInt32BE(message.length, 1);
  frame.set(message, headerBytes);
  return frame;
}

/** Returns what takes a stream's chunks, and calls `receive(type, body)` for each message in them. */
export function messageReader(receive) {
  let pending = Buffer.alloc(0);
  return (chunk) => {
    pending = pending.length ? Buffer.concat([pending, chunk]) : chunk;
    while (pending.length >= headerBytes) {
      const end = headerBytes + pending.readUInt32BE(1);
      if (pending.length < end) return;
      const message = pending.subarray(headerBytes, end);
      pending = pending.subarray(end);
      receive(field(field(message, 2), 3).toString(), JSON.parse(field(field(message, 3), 2).toString()));
    }
  };
}

function field(message, number) {
  const reader = protobuf.Reader.create(message);
  for (let found; (found = reader.uint32()) !== tag(number);) reader.skipType(found & 7);
  return reader.bytes();
}
