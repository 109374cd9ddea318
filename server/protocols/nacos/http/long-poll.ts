import type { Watch } from '../../../core/watch/hub.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { decodeListening, encodeChanged } from '../../../wire/nacos-listening.ts';
import { header, plainText, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { watchAll, type Listen } from '../../listens.ts';
import { toListens } from '../config-listens.ts';
import { echoKey } from '../keys.ts';
import { noCacheHeaders } from './envelopes.ts';
import { SwitchablePoll } from './switchable-poll.ts';

/** The answer must arrive before the client's own timeout. */
const marginMs = 500;
/** SDKs poll again at once, so a shorter hold would make them spin. */
const minHoldMs = 500;
const maxHoldMs = 10 * 60_000;

export const longPollRoutes: Route[] = [
  {
    method: 'POST',
    path: '/v1/cs/configs/listener',
    kind: 'listen',
    point: 'ConfigListen',
    shared: 'read',
    listens: listensOf,
    handle: poll,
  },
];

function listensOf({ grant, params }: ClientCall): Listen[] {
  return toListens(grant, decodeListening(params.raw('Listening-Configs') ?? ''));
}

function poll(call: ClientCall): Reply | Promise<Reply> {
  const { core, exchange, response } = call;
  const listens = listensOf(call);
  // "Pulling" is the wire's spelling.
  const timeout = header(call, 'long-pulling-timeout');
  if (timeout !== undefined && !/^\d+$/.test(timeout)) {
    throw new ConfdeskError('invalid', inEnglish(`For input string: "${timeout.slice(0, 40)}"`));
  }
  const noHangup = header(call, 'long-pulling-timeout-no-hangup')?.toLowerCase() === 'true';

  const watcher = new SwitchablePoll(call, replyWith);
  const changed = watchAll(core, watcher, listens, exchange);
  if (timeout === undefined) return withShortPollHeaders(watcher.answer(changed), changed);
  // As in Nacos 1.x, fixed polling also holds a poll that is already behind, or that asks not to be held.
  const isDue = (changed.length > 0 || noHangup) && !watcher.isFixed;
  if (isDue || response.destroyed) return watcher.answer(changed);
  return watcher.hold(Math.min(maxHoldMs, Math.max(minHoldMs, Number(timeout) - marginMs)), response);
}

function replyWith(changed: readonly Watch[]): Reply {
  const body = changed.length > 0 ? encodeChanged(changed.map(echoKey)) : '';
  return { status: 200, contentType: plainText, body, headers: noCacheHeaders };
}

/** Clients from before long polling read the result from headers. */
function withShortPollHeaders(reply: Reply, changed: readonly Watch[]): Reply {
  const keys = changed.map(echoKey);
  const oldForm = keys.map(({ dataId, group }) => encodeURI(`${dataId}:${group};`)).join('');
  const headers = ['Probe-Modify-Response', oldForm, 'Probe-Modify-Response-New', encodeChanged(keys).trim()];
  return { ...reply, headers: [...noCacheHeaders, ...headers] };
}
