import fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { expect, test } from 'vitest';
import { instanceDefaults } from '../../server/model/service.ts';
import { decodeField, parseForm, parseQuery } from '../../server/net/form.ts';
import { frameMessage, FrameReader } from '../../server/net/grpc-frames.ts';
import { maxJsonValues, parseClientJson } from '../../server/net/json.ts';
import { decodeChanged, decodeListening, encodeChanged, encodeListening } from '../../server/wire/nacos-listening.ts';
import { decodePayload, shareFields, encodePayload, maxHeaders } from '../../server/wire/nacos-payload.ts';
import {
  readInstance,
  readMetadata,
  splitGroupedName,
  groupedName,
  toHost,
} from '../../server/wire/nacos-service-info.ts';
import { anyText, check, textOf, unlessRefused } from '../reliability/properties.ts';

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

test('a query string reads as the same bytes do in a form', () => {
  check(
    fc.property(textOf('a', 'b', '=', '&', '.', '+', '%41'), (query) => {
      const [asQuery, asForm] = [new Map(), new Map()];
      parseQuery(query, asQuery);
      parseForm(Buffer.from(query), asForm);
      expect([...asQuery]).toEqual([...asForm]);
    }),
  );
});

test('gRPC messages are found wherever the chunks are cut', () => {
  check(
    fc.property(fc.array(fc.uint8Array({ maxLength: 40 })), fc.integer({ min: 1, max: 60 }), (messages, chunkSize) => {
      const found: Uint8Array[] = [];
      const reader = new FrameReader(40, (message) => found.push(new Uint8Array(message)));
      const bytes = Buffer.concat(messages.map((message) => frameMessage(message)));
      for (let start = 0; start < bytes.length; start += chunkSize)
        reader.push(bytes.subarray(start, start + chunkSize));
      expect(found).toEqual(messages);
    }),
  );
});

test('a payload that ends in shared fields has the bytes of one that protobufjs encodes whole', () => {
  check(
    fc.property(anyText, fc.constantFrom(0, 80, 16_340), fc.nat(60), (text, least, more) => {
      const fields = { content: text + 'x'.repeat(least + more) };
      const shared = shareFields(fields);
      const whole = Buffer.concat([encodePayload('T', { id: 1 }, undefined, shared), shared]);
      const expected = protobuf.Writer.create().uint32(0x12).fork().uint32(0x1a).string('T').ldelim();
      expected
        .uint32(0x1a)
        .fork()
        .uint32(0x12)
        .string(JSON.stringify({ id: 1, ...fields }))
        .ldelim();
      expect(whole.equals(expected.finish())).toBe(true);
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

test('a field decodes as URLSearchParams reads it, unless that would garble it', () => {
  check(
    fc.property(textOf(...'%+aAfFgG09/:@`中', '%E4', '%B8%AD', '%25', '%2'), (encoded) => {
      const expected = new URLSearchParams(`=${encoded.replaceAll('中', '%E4%B8%AD')}`).get('')!;
      expect(unlessRefused(() => decodeField(encoded))).toBe(expected.includes('\uFFFD') ? undefined : expected);
    }),
  );
});

test('a damaged payload is read or refused, and gives nothing that was not sent', () => {
  const sound = encodePayload('Type', { content: 'x' }, { headers: { a: 'b' }, clientIp: '::1' });
  check(
    fc.property(fc.nat(sound.length), fc.uint8Array({ maxLength: 6 }), fc.nat(6), (at, added, dropped) => {
      const bytes = Buffer.concat([sound.subarray(0, at), added, sound.subarray(at + dropped)]);
      let json;
      try {
        ({ json } = decodePayload(bytes));
      } catch (error) {
        return !(error instanceof TypeError);
      }
      return bytes.includes(json);
    }),
  );
});

test('headers and JSON values are accepted up to their limits, and text is not counted', () => {
  const withHeaders = (count: number) => {
    const headers = Object.fromEntries(Array.from({ length: count }, (_, index) => [index, '']));
    return unlessRefused(() => decodePayload(Buffer.from(encodePayload('T', {}, { headers }))).headers.size);
  };
  expect([withHeaders(maxHeaders), withHeaders(maxHeaders + 1)]).toEqual([maxHeaders, undefined]);
  const lengthOf = (value: unknown) => unlessRefused(() => (parseClientJson(JSON.stringify(value)) as []).length);
  expect(lengthOf(Array(maxJsonValues).fill(0))).toBe(maxJsonValues);
  expect(lengthOf(['\\', ...Array(maxJsonValues).fill(0)])).toBeUndefined();
  expect(lengthOf(['\\', `"${',[{'.repeat(maxJsonValues)}`])).toBe(2);
});

test('any long poll is refused or has as many keys as records', () => {
  check(
    fc.property(textOf('a', '\x01', '\x02', 'a\x02b\x02\x01', 'a\x02b\x02c\x02d\x01', '%ff', '+'), (field) => {
      const keys = unlessRefused(() => decodeListening(field));
      return !keys || keys.length === field.split('\x01').length - 1;
    }),
  );
});

test('an instance and its service survive being spelled as Nacos does', () => {
  const fields = fc.record({
    ip: fc.ipV4(),
    port: fc.nat(65_535),
    cluster: name,
    weight: fc.double({ min: 0, max: 10_000, noNaN: true }),
    healthy: fc.boolean(),
    enabled: fc.boolean(),
    ephemeral: fc.boolean(),
    instanceId: name,
    metadata: fc.dictionary(anyText, anyText, { noNullPrototype: true }),
  });
  check(
    fc.property(fc.record({ group: name, name }), fields, (service, given) => {
      const host = JSON.parse(JSON.stringify(toHost(service, { ...instanceDefaults, ...given })));
      expect(readInstance((field) => host[field])).toEqual(given);
      expect(splitGroupedName(groupedName(service))).toEqual(service);
    }),
  );
});

test('any instance metadata is refused or is all text', () => {
  check(
    fc.property(fc.oneof(fc.json(), textOf(...'a=,{}":1 ', 'null', '__proto__')), (text) =>
      Object.values(unlessRefused(() => readMetadata(text)) ?? {}).every((value) => typeof value === 'string'),
    ),
  );
});
