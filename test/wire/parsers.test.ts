import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseForm } from '../../server/wire/form.ts';
import { frameMessage, FrameReader } from '../../server/wire/grpc-frames.ts';
import { decodeChanged, decodeListening, encodeChanged, encodeListening } from '../../server/wire/nacos-listening.ts';
import { decodePayload, encodePayload } from '../../server/wire/nacos-payload.ts';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 300 });
const anyText = fc.string({ unit: 'binary' });
const name = fc.stringMatching(/^[\w.:中-]{1,12}$/);

test('a form reads as URLSearchParams wrote it', () => {
  check(
    fc.property(fc.uniqueArray(fc.tuple(anyText, anyText), { selector: ([field]) => field }), (entries) => {
      const fields = new Map();
      parseForm(Buffer.from(new URLSearchParams(entries).toString()), fields);
      expect([...fields]).toEqual(entries);
    }),
  );
});

test('gRPC messages are found wherever the chunks are cut', () => {
  check(
    fc.property(fc.array(fc.uint8Array({ maxLength: 40 })), fc.integer({ min: 1, max: 60 }), (messages, chunkSize) => {
      const found: Uint8Array[] = [];
      const reader = new FrameReader(40, (message) => found.push(new Uint8Array(message)));
      const bytes = Buffer.concat(messages.map(frameMessage));
      for (let start = 0; start < bytes.length; start += chunkSize)
        reader.push(bytes.subarray(start, start + chunkSize));
      expect(found).toEqual(messages);
    }),
  );
});

test('a payload survives encoding', () => {
  check(
    fc.property(name, anyText, anyText, (type, content, token) => {
      const payload = decodePayload(
        Buffer.from(encodePayload(type, { content }, { headers: { accessToken: token }, clientIp: '::1' })),
      );
      expect([
        payload.type,
        JSON.parse(payload.json.toString()),
        payload.headers.get('accesstoken'),
        payload.clientIp,
      ]).toEqual([type, { content }, token, '::1']);
    }),
  );
});

test("the long poll's formats survive encoding", () => {
  const key = { dataId: name, group: name, tenant: fc.oneof(fc.constant(''), name) };
  const contexts = fc.array(fc.record({ ...key, md5: fc.stringMatching(/^[0-9a-f]{0,32}$/) }), { minLength: 1 });
  check(fc.property(contexts, (sent) => void expect(decodeListening(encodeListening(sent))).toEqual(sent)));
  check(fc.property(fc.array(fc.record(key)), (sent) => void expect(decodeChanged(encodeChanged(sent))).toEqual(sent)));
});
