import type { RouteLocationRaw } from 'vue-router';
import type { Finding } from '../../server/model/messages/findings.ts';
import { valuesInWords } from '../../server/model/messages/message.ts';
import { clientLocation } from '../locations/client.ts';
import { configLocation } from '../locations/config.ts';
import { explainLocation } from '../locations/explain.ts';
import { filesLocation } from '../locations/files.ts';
import { followLocation } from '../locations/follow.ts';
import { t } from './messages.ts';

/** The views that show a finding's evidence. */
export function linksOf({ kind, key, client, facts, fix }: Finding): { label: string; to: RouteLocationRaw }[] {
  const words = valuesInWords(facts);
  if (kind === 'failover-file' && key) return [{ label: t('openFiles'), to: filesLocation(key) }];
  if (kind.startsWith('follow-')) return [{ label: t('openConfig'), to: followLocation(key) }];
  if (kind === 'failover-switch') return [{ label: t('openFiles'), to: '/files?tab=naming' }];
  if (fix === 'switch-off' || fix === 'end-faults') return [{ label: t('openSwitches'), to: '/switches' }];
  // Where a lookup missed narrowly, the config worth opening is the one that exists.
  const config = kind.startsWith('near-')
    ? { dataId: String(words.nearDataId), group: String(words.nearGroup), namespace: String(words.nearNamespace) }
    : key;
  return [
    ...(config ? [{ label: t('openConfig'), to: configLocation(config) }] : []),
    ...(client ? [{ label: t('openClient'), to: clientLocation(client.id, 'log') }] : []),
    ...(client && key ? [{ label: t('whyAction'), to: explainLocation({ client: client.id, config: key }) }] : []),
  ];
}
