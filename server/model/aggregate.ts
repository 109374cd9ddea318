/** Older Nacos builds an aggregate config from the rows of `config_info_aggr`. */
import { say, wordsOf } from './messages/message.ts';

export interface AggregatePart {
  readonly datumId: string;
  readonly content: string;
  readonly appName?: string;
}

export interface Aggregate {
  readonly content: string;
  /** The description says where the content came from, and each version in the history keeps it. */
  readonly details: { readonly description: string; readonly appName: string };
}

/**
 * Joins one config's parts as Nacos 2.2 does: by `datum_id`, with CRLF between them. Use it only where `config_info`
 * lacks the config, because later releases leave old parts behind while the config moves on.
 */
export function mergeAggregate(parts: readonly AggregatePart[]): Aggregate {
  const sorted = parts.toSorted((a, b) => (a.datumId < b.datumId ? -1 : 1));
  const description = wordsOf(say('transfer.aggregate', { count: parts.length }));
  const appName = sorted.findLast((part) => part.appName !== undefined)?.appName ?? '';
  return { content: sorted.map(({ content }) => content).join('\r\n'), details: { description, appName } };
}
