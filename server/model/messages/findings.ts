/** The doctor's findings as data, and their English wording, which the console and the command line share. */
import type { ConfigKey } from '../config-key.ts';
import { fillIn } from './fill-in.ts';
import { valuesInWords, type MessageValues } from './message.ts';
import type { Language } from './wording.ts';

const asked = '{client} asked for {dataId} (group {group}, namespace {namespace})';

/** `{client}` may name one client or several, so the sentences use verbs that fit both. */
export const sentences = {
  missing: `${asked}, which does not exist.`,
  'missing-deleted': `${asked}, which was deleted.`,
  'missing-draft': `${asked}, which is only a draft and has not been published.`,
  'missing-gray': `${asked}, which exists only as a gray release for other clients.`,
  'near-extension': `${asked}, but the config is named {nearDataId}: the extension differs.`,
  'near-case': `${asked}, but the config is {nearDataId} (group {nearGroup}, namespace {nearNamespace}): letter case matters.`,
  'near-group': `${asked}, but that config is in the group {nearGroup}.`,
  'near-namespace': `${asked}, but that config is in the namespace {nearNamespace}.`,
  'near-namespace-name': `${asked}, but {namespace} is the namespace’s name, and clients must give its id, {nearNamespace}.`,
  'near-other': `${asked}, which does not exist; the closest is {nearDataId} (group {nearGroup}, namespace {nearNamespace}).`,
  'optional-lookups':
    '{client} asked for optional {frameworks} settings that are not published ({lookups}), which is normal.',
  unlistened: '{client} read {dataId} but never listened to it, so no change will be pushed.',
  outdated: '{client} read {dataId} but never listened to it, and it has changed since.',
  'behind-not-fetched':
    '{client} never fetched {dataId} after being notified of a change {seconds} s ago, as when the app is paused or a failover file overrides it.',
  'behind-not-reported':
    '{client} fetched {dataId} but never reported the change made {seconds} s ago, as when a listener blocks.',
  'behind-not-notified':
    '{client} had no request open through which to hear of the change made to {dataId} {seconds} s ago.',
  'behind-failing': '{client} missed the change made to {dataId} {seconds} s ago, because requests are failing.',
  'behind-fault': '{client} missed the change made to {dataId} {seconds} s ago, because of an injected fault.',
  'behind-look-alike':
    'One of the look-alike processes of {client} has not polled since the change made to {dataId} {seconds} s ago: it may be paused or gone.',
  'unconfirmed-fault':
    'An injected fault kept {client} from reporting after the change made to {dataId} {seconds} s ago, so what it holds is unknown.',
  'unconfirmed-failing':
    'Failing requests kept {client} from reporting after the change made to {dataId} {seconds} s ago, so what it holds is unknown.',
  'refetch-loop': '{client} fetched the same content of {dataId} {times} times in a row, and the loop goes on.',
  gray: 'The gray release {gray} of {dataId} holds {client}, so a formal publish changes nothing there.',
  unparsable: '{dataId} (group {group}, namespace {namespace}) is not valid {format} at line {line}: {problem}',
  'unparsable-gray': 'The gray release {gray} of {dataId} is not valid {format} at line {line}: {problem}',
  'byte-order-mark':
    '{dataId} (group {group}, namespace {namespace}) starts with a byte-order mark, so apps do not find its first key.',
  'byte-order-mark-gray':
    'The gray release {gray} of {dataId} starts with a byte-order mark, so apps do not find its first key.',
  refused: '{operation} from {client} was refused: {reason}',
  browser:
    'A web browser’s requests to a protocol port were refused, the latest being {operation}. That port is for apps.',
  'check-failed': 'A check could not run, so findings may be missing: {problem}',
  'refused-host': 'A request from {address} was refused because it used the host name {host}, which is not allowed.',
  'refused-container':
    'A container at {address} was refused because it has no account. Trust this machine’s container networks, or start with --trust {range}.',
  'refused-private-peer':
    'An app at {address} was refused because it showed no account’s login. Give it an account in Settings, or start with --trust {address} or its network’s range.',
  'refused-peer':
    'An app at {address} was refused because it showed no account’s login. Give it an account in Settings.',
  'no-config':
    '{client} registered the service {service} but never asked for a config, so any config meant for it goes unused.',
  'switch-stopPush': 'Stop-push is on, so no client hears of a change to a config or a service.',
  'switch-blacklist': 'The blacklist is on for {addresses}, so their instances are hidden or their lists are empty.',
  'switch-serviceBlacklist': 'These services are blacklisted, so their instances are hidden: {services}.',
  'switch-renewal': 'Lease renewal is off, so heartbeats no longer keep instances registered.',
  'switch-expiry': 'Expiry is off, so instances stay registered after their app falls silent.',
  'switch-fixedPolling': 'Fixed polling is on, so Nacos apps on HTTP hear of a change up to {seconds} s late.',
  'follow-problem': '{problem}',
  'follow-override': 'Apps get your override of {keys} in {dataId}, not what {remote} has.',
  'follow-whole': 'Apps get your own text for {dataId}, and none of the changes that {remote} makes to it.',
  'follow-team-changed': '{remote} has changed what you override in {dataId}. Apps still get yours.',
  'follow-misfit': 'Your overrides no longer fit {dataId}, so apps get none of the team’s newer text. {problem}',
  'follow-published-here': 'An app published {dataId} here, so apps get that text and not what {remote} has.',
  'failover-file': 'The failover file {path} overrides {dataId} for {readers}, whatever is published.',
  'failover-switch':
    'The switch {path} is on, so {readers} takes instances from failover files, not from the registry.',
  faults: 'Injected faults or rate limits are active ({active}), so requests fail or lag on purpose.',
  'ports-stopped': 'The protocol ports are stopped, so no app can connect.',
  'ports-failed': 'The protocol ports could not be opened: {problem}',
  'database-nearly-full':
    'The database holds {used} of {max} MiB, past which publishes are refused. Deleted configs count until their history is erased, as by "confdesk erase-history --deleted".',
  'read-only': 'Nothing can be saved: {problem}',
} as const;

export const severalClients = '{client} and {others} more';

export type FindingKind = keyof typeof sentences;

export type FixKind =
  | 'copy'
  | 'restore'
  | 'allow-host'
  | 'trust-containers'
  | 'stop-gray'
  | 'remove-mark'
  | 'switch-off'
  | 'end-faults'
  | 'start-ports';

export const severities = ['error', 'warning', 'note'] as const;

export interface Finding {
  /** Stays the same from one examination to the next, until the problem goes away. */
  readonly id: string;
  readonly kind: FindingKind;
  readonly severity: (typeof severities)[number];
  /** The evidence, by the names that the sentence uses. */
  readonly facts: MessageValues;
  readonly key?: ConfigKey;
  /** The first of the clients concerned. */
  readonly client?: { readonly id: string; readonly nickname: string; readonly others: number };
  /** What the server can do about it. */
  readonly fix?: FixKind;
}

type Values = Record<string, string | number | undefined>;
type Translate = (phrase: FindingKind | 'severalClients', values: Values) => string;

const english: Translate = (phrase, values) =>
  fillIn(phrase === 'severalClients' ? severalClients : sentences[phrase], values);

export function sentenceOf(
  { kind, facts, key, client }: Finding,
  translate = english,
  language: Language = 'en',
): string {
  const who = client?.others
    ? translate('severalClients', { client: client.nickname, others: client.others })
    : client?.nickname;
  return translate(kind, { client: who, ...key, ...valuesInWords(facts, language) });
}
