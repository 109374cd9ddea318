import type { Client } from '../../core/clients/client.ts';
import { keyId } from '../../model/config-key.ts';
import type { Finding, FixKind } from '../../model/messages/findings.ts';
import type { ToolHost } from '../toolbox.ts';
import type { NearMatches } from './near-matches.ts';
import type { SyntaxErrors } from './syntax-errors.ts';

/** One occurrence of a problem. Symptoms with the same kind, key and `about` are merged into one finding. */
export interface Symptom extends Pick<Finding, 'kind' | 'severity' | 'key'> {
  readonly facts?: Finding['facts'];
  readonly client?: Client;
  /** Tells it from others of the same kind and key. */
  readonly about?: string;
  readonly fix?: { readonly kind: FixKind; apply(): unknown };
}

export interface Examination extends ToolHost {
  readonly now: number;
  /** Connected clients first, then those that left recently. */
  readonly clients: readonly Client[];
  readonly nearMatches: NearMatches;
  readonly syntaxErrors: SyntaxErrors;
}

/** It looks at the present state only, so a finding goes away with its cause. */
export type Check = (examination: Examination) => Iterable<Symptom> | Promise<Iterable<Symptom>>;

export const doctorAuthor = { via: 'doctor' } as const;

export function idOf({ kind, key, about = '' }: Symptom): string {
  return `${kind}\0${key ? keyId(key) : ''}\0${about}`;
}
