import type { Core } from '../../core/index.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { parseClientJson } from '../../net/json.ts';
import { decodeUtf8WithoutBom } from '../../runtime/utf8.ts';
import { header, json, type HttpCall, type OpenRoute, type Reply } from '../http-route.ts';
import { tokensKey } from './keys.ts';
import { parseStrings } from './processors.ts';
import { maxRecordLength, Records } from './records.ts';

export const succeeded = { success: true, message: null } as const;

/** Scripts post JSON with whatever content type curl picks. */
export const rawBody = { maxBytes: 4 * maxRecordLength };

type Extras = Pick<OpenRoute, 'rawBody' | 'changesState'> & { readonly needsToken?: boolean };

/** A handler that returns nothing answers with success. */
export function adminRoute(
  method: 'GET' | 'POST',
  path: string,
  handle: (call: HttpCall) => unknown,
  { needsToken = false, ...extras }: Extras = {},
): OpenRoute {
  return {
    method,
    path,
    open: true,
    ...extras,
    async handle(call): Promise<Reply> {
      call.core.access.authorize(call.peer);
      if (needsToken && !acceptsToken(call.core, header(call, 'x-apiauth-token'))) {
        const message = 'auth check failed!';
        return { ...json({ success: false, message }, 401), headers: ['reason', message] };
      }
      return json((await handle(call)) ?? succeeded);
    },
  };
}

export function bodyText({ body }: HttpCall): string {
  const text = decodeUtf8WithoutBom(body);
  if (text === undefined) throw new ConfdeskError('invalid', inEnglish('The body is not UTF-8.'));
  return text;
}

/** The parser's own message would quote the text, which may hold a token. */
export function parseJson(text: string, what: string): unknown {
  try {
    return parseClientJson(text);
  } catch {
    throw new ConfdeskError('invalid', inEnglish(`${what} is not JSON.`));
  }
}

function acceptsToken(core: Core, token = ''): boolean {
  const tokens = parseStrings(new Records(core).get(tokensKey)?.data);
  return tokens.length === 0 || tokens.includes(token);
}
