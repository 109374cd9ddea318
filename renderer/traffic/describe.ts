import type { Protocol } from '../../server/core/clients/client.ts';
import type { Exchange } from '../../server/core/trace/exchange.ts';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { Message } from '../../server/model/messages/message.ts';
import type { LaneHoldup } from '../../server/tools/inspect/push-views.ts';
import { describeMessage } from '../api/index.ts';
import type { Tone } from '../kit/index.ts';
import { t } from './messages.ts';

const protocolNames: Partial<Record<Protocol, string>> = {
  'nacos-http': 'HTTP',
  'nacos-grpc': 'gRPC',
  polaris: 'Polaris',
  'sofa-bolt': 'Bolt',
};

/** A protocol that has no display name is shown by its id. */
export function protocolName(protocol: Protocol): string {
  return protocolNames[protocol] ?? protocol;
}

export const outcomeTones: Record<Exchange['outcome'], Tone> = {
  pending: 'neutral',
  ok: 'ok',
  unchanged: 'ok',
  changed: 'accent',
  missing: 'warn',
  refused: 'danger',
  failed: 'danger',
};

export const describeSdk = (client: { sdk: string; sdkVersion: string }): string =>
  `${client.sdk} ${client.sdkVersion}`.trim();

export const describePlace = ({ namespace, group }: ConfigKey): string => `${namespace} / ${group}`;

export const describeHoldup = (holdup: LaneHoldup): string => t(`holdup.${holdup}`);

export const shortMd5 = (md5: string): string => md5.slice(0, 8) || t('nothing');

/** An exchange's note. A plain string holds only names, or quotes the reply that was sent. */
export function describeNote(note: string | Message | undefined): string | undefined {
  return typeof note === 'object' ? describeMessage(note) : note;
}
