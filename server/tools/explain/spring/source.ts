import type { Properties } from '../../../formats/parse.ts';
import type { ConfigKey } from '../../../model/config-key.ts';

export interface NacosFacts extends ConfigKey {
  readonly status: 'loaded' | 'missing' | 'invalid' | 'denied' | 'unknown-format' | 'unknown';
  readonly origin: 'server' | 'failover' | 'snapshot';
  readonly loadedBy: 'bootstrap' | 'import' | 'boot-starter' | 'client';
  /** False for an `optional:` import, and for the names that bootstrap mode merely tries. */
  readonly required: boolean;
  /** Whether the app listens to it. */
  readonly refreshes: boolean;
}

/** One of Spring's property sources. Lists of them have the winner first. */
export interface Source {
  readonly name: string;
  readonly kind:
    'command-line' | 'application-json' | 'system-properties' | 'environment' | 'file' | 'nacos' | 'jvm' | 'record';
  readonly properties: Properties;
  /** The file on this disk that holds the text. */
  readonly path?: string;
  readonly nacos?: NacosFacts;
  /** For a document that is left out: the profiles that it asks for. */
  readonly inactive?: string;
  /** For a file that `@PropertySource` adds: the source file with the annotation. */
  readonly annotatedIn?: string;
  /** An application file, which bootstrap mode reads only after it has bound its Nacos settings. */
  readonly late?: boolean;
  /** Keys whose values exist only in the running app. */
  readonly unseen?: RegExp;
}

/** One source for each document, numbered as Spring numbers them. The last document comes first, since it wins. */
export function documentSources(base: Omit<Source, 'properties'>, documents: readonly Properties[]): Source[] {
  const nameOf = (index: number): string => (documents.length > 1 ? `${base.name} (document #${index})` : base.name);
  return documents.map((properties, index) => ({ ...base, name: nameOf(index), properties })).reverse();
}

/** Of sources with one name, only the first stays. */
export function uniqueByName(sources: readonly Source[]): Source[] {
  const seen = new Set<string>();
  return sources.filter(({ name }) => !seen.has(name) && seen.add(name));
}
