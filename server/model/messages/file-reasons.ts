/** What Confdesk says about SDK files. A reason travels as a code and values, so the console can translate it. */
import { fillIn } from './fill-in.ts';

export const fileReasons = {
  // Who wins.
  'failover-wins': 'The failover file {path} wins: the SDK reads it before it asks the server.',
  'server-wins': 'The server wins: there is no failover file.',
  'server-only': 'The server wins: this SDK has no failover files.',
  'server-over-empty': 'The server wins: this SDK ignores the empty failover file {path}.',
  'server-lacks': 'The app gets nothing: the server has no such config, and a snapshot counts only while it is down.',
  'snapshot-wins': 'The snapshot {path} wins: the SDK falls back on it when the server does not answer.',
  'no-snapshot': 'The app gets nothing: there is no snapshot to fall back on.',
  'snapshot-unused': 'The read fails: this SDK does not use its snapshot when the server is unreachable.',
  'switch-on': 'The switch {path} is on, so {readers} takes instances from failover files.',

  // What is wrong with a file by itself.
  unreadable: 'It cannot be read ({error}).',
  'broken-link': 'It is a link that leads nowhere.',
  'link-loop': 'It is a link that leads back to itself.',
  special: 'It is a pipe, socket or device, not a file.',
  huge: 'It is larger than 10 MiB, so it was not read.',
  binary: 'It is not UTF-8 text: it is binary, cut short or saved in another encoding.',
  'half-written': 'It is half-written, or not in the format that the SDK expects.',
  stray: 'No SDK reads a file of this name in this place.',
  folder: 'It is a folder where the SDK expects a file.',
  'folder-stalls': 'It is a folder at a failover path, which stalls every listener of {readers}.',
  'orphan-key': 'It is a data key with no config file beside it.',

  // What would mislead.
  stale: 'It is stale: the server has another value now.',
  deleted: 'The server does not have this config any more.',
  'empty-overrides': 'It is empty, so the app gets an empty config.',
  'empty-ignored': 'It is empty, so this SDK ignores it.',
  bom: 'It starts with a byte-order mark, which the SDK passes on as part of the first key.',
  'wrong-namespace': 'No SDK reads it: its folder belongs to another namespace.',
  'unused-folder': 'No SDK on this disk has used its folder. They use {folder}.',
  'extra-extension': 'The SDK asks for {dataId}, without the extra extension.',
  'ends-scan': 'Its name stops {readers} from reading the files after it.',
  'pretty-printed': 'Its JSON is not on the first line alone, so the SDK skips it.',
  'other-charset': 'It is not UTF-8, so metadata outside ASCII shows as �, and is copied like that.',
  'no-instances': 'It lists no instances, so the SDK skips it.',
  'newer-than-switch': 'It changed after the switch did, so running apps have not loaded it. Turn the switch on again.',
  'switch-garbled': 'It has no line that is just 1 or 0, so it turns nothing on.',
  'switch-misplaced': 'It is on, but not where {readers} looks for it.',

  // What a change will do.
  'read-sees': 'A fresh read returns this text at once.',
  'read-ignores-empty': '{readers} ignores an empty failover file.',
  'read-returns': "A fresh read returns the server's value again.",
  'listener-next-poll': 'A running listener of {readers} is called within about 30 seconds.',
  'listener-never': 'A running listener of {readers} is not called. Restart the app.',
  'listener-while-in-sync':
    'A running listener of {readers} is called within 5 seconds, unless the file was there before the listener or a push or reconnect came since; in that case, restart the app.',
  'listener-on-server-change':
    "A running listener of {readers} is called only when the server's value changes, and then polls without pause until the file is gone.",
  'listener-resyncs': "A running listener of {readers} gets the server's value within 3 minutes, if the server is up.",
  'snapshots-gone': 'Until its next successful read, the app has nothing to fall back on if the server goes down.',
  'other-place': '{readers} also keeps this config, in {folder}, and is not affected.',
  'named-public': '{readers} reads from {folder} only if the app sets its namespace to public.',
  'switch-all': 'Within 5 seconds, {readers} takes every service from failover files. Its listeners are not called.',
  'switch-per-service':
    'Within 5 seconds, {readers} takes the services that have a failover file from it, and calls their listeners.',
  'switch-turns-off': '{readers} turns failover off again by itself 5 seconds later.',
  'switch-beside': 'The switch file of {readers} can stop namingLoadCacheAtStart from loading the cache.',
  'switch-off': 'Within 5 seconds, running apps use the registry again.',
  'service-emptied': '{service} has no failover data, so {readers} would see no instances of it.',
  garbled: 'A cache is not UTF-8, so metadata outside ASCII is copied as �. Correct it in the failover data.',
  'data-waits': 'Apps load it when the switch is turned on.',
  'data-reloads': 'The switch is on and is written again, so running apps load the change within 5 seconds.',
  'data-lingers': 'With no failover data left, running apps keep what they loaded until the switch is turned off.',
} as const;

export type ReasonCode = keyof typeof fileReasons;

export interface Reason {
  readonly code: ReasonCode;
  readonly values?: Readonly<Record<string, string>>;
}

export function describeReason({ code, values = {} }: Reason): string {
  return fillIn(fileReasons[code], values);
}
