import { splitList } from '../formats/split-list.ts';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';

/** A request's named values, from a form or from JSON. SDKs send unset values as absent, null or empty alike. */
export class Params {
  constructor(private readonly lookUp: (name: string) => unknown) {}

  static ofJson(value: unknown): Params {
    const fields = (value ?? {}) as Record<string, unknown>;
    if (typeof fields !== 'object' || Array.isArray(fields))
      throw new ConfdeskError('invalid', inEnglish('Expected a JSON object.'));
    return new Params((name) => fields[name]);
  }

  /** As sent, possibly empty. */
  raw(name: string): string | undefined {
    const value = this.lookUp(name) ?? undefined;
    if (value === undefined || typeof value === 'string') return value;
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    throw illegalParam(name, 'it should be text');
  }

  optional(name: string): string | undefined {
    const value = this.raw(name);
    return value?.trim() === '' ? undefined : value;
  }

  required(name: string): string {
    const value = this.optional(name);
    if (value !== undefined) return value;
    throw new ConfdeskError('invalid', inEnglish(`Required parameter '${name}' is missing or blank`), {
      field: name,
      missing: true,
    });
  }

  integer(name: string, fallback?: number, min = 0): number {
    if (fallback !== undefined && this.optional(name) === undefined) return fallback;
    const value = Number(this.required(name));
    if (!Number.isSafeInteger(value) || value < min)
      throw illegalParam(name, `it should be a whole number from ${min}`);
    return value;
  }

  flag(name: string, fallback = false): boolean {
    const value = this.optional(name);
    return value === undefined ? fallback : value.trim().toLowerCase() === 'true';
  }

  /** A comma-separated list. */
  list(name: string): string[] {
    return splitList(this.raw(name));
  }

  /** A JSON value as it came. */
  json(name: string): unknown {
    return this.lookUp(name);
  }

  object(name: string): Params {
    return Params.ofJson(this.lookUp(name));
  }

  objects(name: string, max: number): Params[] {
    const value = this.lookUp(name) ?? [];
    if (!Array.isArray(value) || value.length > max) throw illegalParam(name, `it should be a list of at most ${max}`);
    return value.map((item) => Params.ofJson(item));
  }
}

export function illegalParam(field: string, reason: string): ConfdeskError {
  return new ConfdeskError('invalid', inEnglish(`Param '${field}' is illegal, ${reason}.`), { field });
}
