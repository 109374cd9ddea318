/**
 * The envelope of every Nacos gRPC message, both ways:
 *
 *     Payload  { Metadata metadata = 2; google.protobuf.Any body = 3; }
 *     Metadata { string type = 3; map<string, string> headers = 7; string clientIp = 8; }
 *
 * The body's `value` (field 2) is UTF-8 JSON.
 */
import protobuf, { type Reader } from 'protobufjs/minimal.js';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';

export const unaryPath = '/Request/request';
export const streamPath = '/BiRequestStream/requestBiStream';
/** JSON may spend six bytes on one character of a 10 MiB config. */
export const maxPayloadBytes = 64 * 1024 * 1024;
export const maxHeaders = 1000;

export interface Payload {
  readonly type: string;
  /** Names are in lower case. */
  readonly headers: ReadonlyMap<string, string>;
  readonly clientIp: string;
  readonly json: Buffer;
}

export interface PayloadMetadata {
  readonly headers?: Readonly<Record<string, string>>;
  readonly clientIp?: string;
}

const comma = 0x2c;
const lengthDelimited = 2;
const tag = (field: number): number => (field << 3) | lengthDelimited;

/**
 * One or more JSON fields, encoded once for the many message bodies that end with them: the text `"a":1,"b":2}`.
 * It is a bare Buffer because `ReplyCache` holds it weakly: a wrapper could be collected while replies use the bytes.
 */
export type SharedFields = Buffer;

export function shareFields(fields: object): SharedFields {
  return Buffer.from(JSON.stringify(fields)).subarray(1);
}

/** With `shared`, the result is only the payload's start, which those bytes complete; `body` then needs a field. */
export function encodePayload(
  type: string,
  body: object,
  metadata?: PayloadMetadata,
  shared?: SharedFields,
): Uint8Array {
  const writer = protobuf.Writer.create().uint32(tag(2)).fork().uint32(tag(3)).string(type);
  for (const [name, value] of metadata?.headers ? Object.entries(metadata.headers) : []) {
    writer.uint32(tag(7)).fork().uint32(tag(1)).string(name).uint32(tag(2)).string(value).ldelim();
  }
  if (metadata?.clientIp) writer.uint32(tag(8)).string(metadata.clientIp);
  const json = Buffer.from(JSON.stringify(body));
  // The body's closing brace becomes a comma, so that the shared fields continue the same JSON object.
  if (shared) json[json.length - 1] = comma;
  const jsonBytes = json.length + (shared?.length ?? 0);
  const anyBytes = 1 + varintBytes(jsonBytes) + jsonBytes;
  return writer.ldelim().uint32(tag(3)).uint32(anyBytes).uint32(tag(2)).uint32(jsonBytes).raw(json).finish(true);
}

function varintBytes(value: number): number {
  return Math.ceil((32 - Math.clz32(value | 1)) / 7);
}

/** Throws on bytes that are not a protobuf message. */
export function decodePayload(message: Buffer): Payload {
  const reader = protobuf.Reader.create(message);
  const payload = { type: '', headers: new Map<string, string>(), clientIp: '', json: message.subarray(0, 0) };

  const readHeader = (): void => {
    if (payload.headers.size === maxHeaders) {
      throw new ConfdeskError('too-large', inEnglish(`A message can have at most ${maxHeaders} headers.`));
    }
    const entry = ['', '', ''];
    readFields(reader, reader.uint32() + reader.pos, (field) => field <= 2 && (entry[field] = reader.string()));
    payload.headers.set(entry[1]?.toLowerCase() ?? '', entry[2] ?? '');
  };
  const readMetadata = (field: number): unknown => {
    if (field === 3) return (payload.type = reader.string());
    if (field === 8) return (payload.clientIp = reader.string());
    if (field !== 7) return false;
    readHeader();
    return true;
  };
  const readBody = (field: number): unknown => field === 2 && (payload.json = reader.bytes() as Buffer);

  readFields(reader, reader.len, (field) => {
    if (field !== 2 && field !== 3) return false;
    readFields(reader, reader.uint32() + reader.pos, field === 2 ? readMetadata : readBody);
    return true;
  });
  return payload;
}

/** `read` takes a length-delimited field, or returns `false` to have it skipped. */
function readFields(reader: Reader, end: number, read: (field: number) => unknown): void {
  while (reader.pos < end) {
    const next = reader.uint32();
    if ((next & 7) !== lengthDelimited || read(next >>> 3) === false) reader.skipType(next & 7);
  }
}
