import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConfdeskError } from '../../server/model/errors.ts';
import { BoltReader, encodeFrame, maxFrameBytes, type Frame } from '../../server/protocols/sofa/bolt-frames.ts';
import { decodeHessian, encodeHessian, long, maxNesting, model } from '../../server/protocols/sofa/hessian.ts';

const runs = {
  seed: Number(process.env.CONFDESK_SEED ?? 1),
  numRuns: Number(process.env.CONFDESK_PROPERTY_RUNS ?? 300),
};
const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const bytes = fc.uint8Array({ maxLength: 300 }).map((each) => Buffer.from(each));
const common = {
  id: fc.integer(),
  isHeartbeat: fc.boolean(),
  className: fc.string({ unit: 'binary' }),
  content: bytes,
};
const frame: fc.Arbitrary<Frame> = fc.oneof(
  fc.record({ ...common, type: fc.constantFrom('request' as const, 'one-way' as const), timeoutMs: fc.integer() }),
  fc.record({ ...common, type: fc.constant('response' as const), status: fc.nat(0xffff) }),
);
const chunkSizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });

function read(stream: Buffer, sizes = [stream.length]) {
  const frames: Frame[] = [];
  const reader = new BoltReader((each) => frames.push(each));
  try {
    for (let at = 0, turn = 0; at < stream.length; turn++)
      reader.push(stream.subarray(at, (at += sizes[turn % sizes.length]!)));
    return { frames, isWaiting: reader.heldBytes > 0 };
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
    return { frames, refused: error.reason.code };
  }
}

test('heartbeats are spelled as SOFABolt spells them', () => {
  const beat = { id: 7, isHeartbeat: true, className: '', content: hex('') };
  expect(encodeFrame({ ...beat, type: 'response' })).toEqual(hex('01 00 0000 01 00000007 01 0000 0000 0000 00000000'));
  expect(read(hex('01 01 0000 01 00000007 01 ffffffff 0000 0000 00000000')).frames).toEqual([
    { ...beat, type: 'request', timeoutMs: -1 },
  ]);
});

test('a header between the class name and the content is passed over', () => {
  const { frames } = read(hex('01 01 0001 01 00000002 01 000003e8 0001 0002 00000001 41 ffff 4e'));
  expect(frames).toMatchObject([{ id: 2, timeoutMs: 1000, className: 'A', content: hex('4e') }]);
});

test('frames come back whole and in order, however the stream is cut', () => {
  fc.assert(
    fc.property(fc.array(frame), chunkSizes, (frames, sizes) => {
      expect(read(Buffer.concat(frames.map((each) => encodeFrame(each))), sizes)).toEqual({ frames, isWaiting: false });
    }),
    runs,
  );
});

test('an ending that is sent apart makes the same frame', () => {
  fc.assert(
    fc.property(frame, bytes, (start, ending) => {
      const whole = encodeFrame({ ...start, content: Buffer.concat([start.content, ending]) });
      expect(Buffer.concat([encodeFrame(start, ending.length), ending])).toEqual(whole);
    }),
    runs,
  );
});

test('an unfinished frame is waited for', () => {
  fc.assert(
    fc.property(frame, fc.nat(), chunkSizes, (one, cut, sizes) => {
      const whole = encodeFrame(one);
      expect(read(whole.subarray(0, 1 + (cut % (whole.length - 1))), sizes)).toEqual({ frames: [], isWaiting: true });
    }),
    runs,
  );
});

test('a damaged stream keeps the frames before the damage, and its fate does not depend on the cuts', () => {
  fc.assert(
    fc.property(frame, frame, fc.nat(21), fc.nat(255), chunkSizes, (first, second, at, byte, sizes) => {
      const damaged = encodeFrame(second);
      damaged[at] = byte;
      const stream = Buffer.concat([encodeFrame(first), damaged]);
      expect(read(stream, sizes)).toEqual(read(stream));
      expect(read(stream).frames[0]).toEqual(first);
    }),
    runs,
  );
});

test('a frame past the limit is refused by its head, and one at the limit is not', () => {
  fc.assert(
    fc.property(frame, (one) => {
      const room = maxFrameBytes - encodeFrame(one).length;
      expect(read(encodeFrame(one, room))).toEqual({ frames: [], isWaiting: true });
      expect(read(encodeFrame(one, room + 1).subarray(0, 22)).refused).toBe('net.message-too-large');
    }),
    runs,
  );
});

test('Hessian is the draft that sofa-hessian 3.x reads', () => {
  const name = Buffer.from('com.alipay.sofa.registry.core.model.RegisterResponse').toString('hex');
  const spelled = hex(`4f c834 ${name} 92 07 73756363657373 07 76657273696f6e 6f 90 54 e1`);
  expect(encodeHessian(model('RegisterResponse', { success: true, version: long(1) }))).toEqual(spelled);
  expect(decodeHessian(spelled)).toEqual({ success: true, version: 1 });
});

test('damaged Hessian is refused, or decodes to plain data', () => {
  const text = fc.string({ unit: 'binary', maxLength: 40 });
  const message = fc.record({ dataId: text, port: fc.integer(), dataList: fc.array(text, { maxLength: 3 }) });
  fc.assert(
    fc.property(message, fc.nat(), fc.nat(255), (fields, at, byte) => {
      const encoded = encodeHessian(model('PublisherRegister', { ...fields }));
      expect(decodeHessian(encoded)).toEqual(fields);
      expect(() => decodeHessian(encoded.subarray(0, at % encoded.length))).toThrow(ConfdeskError);
      encoded[at % encoded.length] = byte;
      let value: unknown;
      try {
        value = decodeHessian(encoded);
      } catch (error) {
        return void expect(error).toBeInstanceOf(ConfdeskError);
      }
      expect(structuredClone(value)).toStrictEqual(value);
    }),
    runs,
  );
});

const nested = (depth: number): unknown => (depth === 1 ? 0 : [nested(depth - 1)]);

test.each([
  ['deep nesting', encodeHessian(nested(maxNesting + 1)), /nested 16 deep/],
  ['many values', encodeHessian(Array(20_000).fill(0)), /20,?000 values/],
  ['a list that holds itself', hex('56 6e 01 4a 00 7a'), /back-references/],
  ['a date', encodeHessian([new Date(0)]), /only text/],
  ['bytes', encodeHessian([Buffer.from('a')]), /only text/],
  ['a prototype', encodeHessian(new Map([['__proto__', { dataId: 'x' }]])), /only text/],
  ['an exception', encodeHessian(model('E', { detailMessage: 'x', stackTrace: [] })), /only text/],
  ['a list that claims two billion items', hex('56 6c 7fffffff 90'), /not Hessian/],
  ['endless class definitions', hex('4f 91 41 90'.repeat(100_000)), /not Hessian/],
  ['a second value', hex('4e 4e'), /not Hessian/],
])('decoding refuses %s', (_, content, reason) => {
  expect(() => decodeHessian(content)).toThrow(reason);
});

test('nesting up to the limit is read', () => {
  expect(decodeHessian(encodeHessian(nested(maxNesting)))).toEqual(nested(maxNesting));
});
