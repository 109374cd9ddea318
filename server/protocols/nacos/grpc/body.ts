import { isUtf8 } from 'node:buffer';
import { parseClientJson } from '../../../wire/json.ts';
import type { Payload } from '../../../wire/nacos-payload.ts';
import { Params } from '../../params.ts';

/** Nothing for a body that is not a UTF-8 JSON object. The parser's own message would quote config content. */
export function parseBody({ json }: Payload): Params | undefined {
  try {
    return isUtf8(json) ? Params.ofJson(parseClientJson(json.toString())) : undefined;
  } catch {
    return undefined;
  }
}
