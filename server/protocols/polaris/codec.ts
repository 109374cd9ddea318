/** Turns protobuf and its JSON form into plain objects and back: wrappers are bare values, and enums their names. */
import protobuf, { type Field, type Type } from 'protobufjs';
import { describeFailure } from '../../model/errors.ts';
import { maxJsonValues, parseClientJson } from '../../net/json.ts';
import { decodeUtf8WithoutBom } from '../../runtime/utf8.ts';
import { Code, refusal } from './codes.ts';
import { schema } from './schema.ts';

type Fields = Readonly<Record<string, unknown>>;

const wrapped: Readonly<Record<string, string>> = { Text: 'string', U32: 'uint32', U64: 'uint64', Flag: 'bool' };

export function messageType(name: string): Type {
  return schema.lookupType(name);
}

/** Two bytes can stand for a whole message, so a large request is counted before it is decoded. */
function countFields(type: Type, bytes: Uint8Array): number {
  const reader = protobuf.Reader.create(bytes);
  let count = 0;
  for (; reader.pos < reader.len && count <= maxJsonValues; count++) {
    const tag = reader.uint32();
    const inner = type.fieldsById[tag >>> 3]?.resolvedType;
    if (inner instanceof protobuf.Type && (tag & 7) === 2) count += countFields(inner, reader.bytes());
    else reader.skipType(tag & 7);
  }
  return count;
}

export function decodeBinary(type: Type, bytes: Uint8Array): Fields {
  if (bytes.length > maxJsonValues && parsing(() => countFields(type, bytes)) > maxJsonValues) {
    throw refusal(Code.unparsable, `A request can hold at most ${maxJsonValues} fields.`);
  }
  return parsing(() =>
    mapFields(type, type.decode(bytes), function read(field, value): unknown {
      const { resolvedType } = field;
      if (resolvedType instanceof protobuf.Enum) return resolvedType.valuesById[value as number] ?? String(value);
      if (!resolvedType) return value;
      if (!(field.type in wrapped)) return mapFields(resolvedType, value as Fields, read);
      return field.type === 'U64' ? Number((value as Fields).value) : (value as Fields).value;
    }),
  );
}

export function encodeBinary(type: Type, message: object): Uint8Array {
  const wire = mapFields(type, message, function write(field, value): unknown {
    const { resolvedType } = field;
    if (resolvedType instanceof protobuf.Enum) return resolvedType.values[value as string];
    if (!resolvedType) return value;
    return field.type in wrapped ? { value } : mapFields(resolvedType, value as Fields, write);
  });
  return type.encode(wire).finish();
}

export function decodeJson(type: Type, body: Buffer): Fields {
  return parsing(() => {
    const text = decodeUtf8WithoutBom(body);
    if (text === undefined) throw new Error('it is not UTF-8');
    return readJson(type, parseClientJson(text));
  });
}

/** Unset fields are `null` and 64-bit numbers are strings, as Polaris writes them. */
export function toJson(type: Type, message: object): Fields {
  const json: Record<string, unknown> = {};
  for (const field of type.fieldsArray) {
    const value = (message as Fields)[field.name];
    json[(field.getOption('json_name') as string | undefined) ?? field.name] = field.repeated
      ? ((value ?? []) as unknown[]).map((item) => toJsonValue(field, item))
      : toJsonValue(field, value);
  }
  return json;
}

function toJsonValue({ type, resolvedType }: Field, value: unknown): unknown {
  if (value === undefined) return resolvedType || type !== 'string' ? null : '';
  if (type === 'U64') return (value as number).toString();
  return resolvedType instanceof protobuf.Type && !(type in wrapped) ? toJson(resolvedType, value as Fields) : value;
}

function readJson(type: Type, json: unknown): Fields {
  const given: Record<string, unknown> = {};
  for (const [spelling, value] of Object.entries(objectOf(type.name, json))) {
    const name = spelling.includes('_') ? protobuf.util.jsonName(spelling) : spelling;
    if (Object.hasOwn(type.fields, name)) given[name] = value;
  }
  return mapFields(type, given, readJsonValue);
}

function readJsonValue(field: Field, value: unknown): unknown {
  const { name, resolvedType } = field;
  if (field.map && Object.values(objectOf(name, value)).every((each) => typeof each === 'string')) return value;
  if (resolvedType instanceof protobuf.Enum)
    return typeof value === 'number' ? (resolvedType.valuesById[value] ?? String(value)) : String(value);
  if (resolvedType && !(field.type in wrapped)) return readJson(resolvedType, value);
  const scalar = field.map ? 'map of strings' : (wrapped[field.type] ?? field.type);
  if (scalar === 'string' && typeof value === 'string') return value;
  if (scalar === 'bool' && typeof value === 'boolean') return value;
  if (
    scalar === 'uint64' &&
    (typeof value === 'string' || typeof value === 'number') &&
    /^\d{1,20}$/.test(String(value))
  )
    return Number(value);
  throw new TypeError(`${name} should be a ${scalar}`);
}

function objectOf(name: string, value: unknown): Fields {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Fields;
  throw new TypeError(`${name} should be an object`);
}

/** Converts each field that is set, and a list item by item. */
function mapFields(type: Type, from: object, convert: (field: Field, value: unknown) => unknown): Fields {
  const to: Record<string, unknown> = {};
  for (const field of type.fieldsArray) {
    const value = (from as Fields)[field.name];
    if (value === undefined || value === null) continue;
    if (field.repeated && !Array.isArray(value)) throw new TypeError(`${field.name} should be a list`);
    to[field.name] = field.repeated ? (value as unknown[]).map((item) => convert(field, item)) : convert(field, value);
  }
  return to;
}

function parsing<Result>(parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    // JSON.parse quotes the body, which the trace must not hold.
    const reason = error instanceof SyntaxError ? 'it is not JSON' : describeFailure(error);
    throw refusal(Code.unparsable, `The request cannot be read: ${reason}.`);
  }
}
