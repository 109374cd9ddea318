import { parseClientJson } from '../../../net/json.ts';
import { Params } from '../../../net/params.ts';
import { decodeUtf8 } from '../../../runtime/utf8.ts';
import type { Payload } from '../../../wire/nacos-payload.ts';

/** Nothing for a body that is not a UTF-8 JSON object. The parser's own message would quote config content. */
export function parseBody({ json }: Payload): Params | undefined {
  try {
    const text = decodeUtf8(json);
    return text === undefined ? undefined : Params.ofJson(parseClientJson(text));
  } catch {
    return undefined;
  }
}
