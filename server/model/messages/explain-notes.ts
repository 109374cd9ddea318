/** What Explain has to say besides values. The console translates these; the command line prints them as they are. */
import { fillIn } from './fill-in.ts';
import { valuesInWords, type MessageValues } from './message.ts';

export const noteTexts = {
  'start-fails': 'The app would not start. {reason}',
  'loads-nothing':
    'Spring Cloud Alibaba {version} ignores bootstrap mode: the app starts without a warning and without its default, shared and extension configs. Move them to spring.config.import.',
  'bootstrap-ignored':
    '{file} is not read, because bootstrap mode is off. If spring-cloud-starter-bootstrap comes from a library that is not on this disk, choose bootstrap mode yourself.',
  'bootstrap-assumed': 'Part of the build could not be read, so bootstrap mode is assumed from {file}.',
  'version-assumed': 'No Spring Cloud Alibaba version was found, so {version} is assumed.',
  'version-unknown': 'Spring Cloud Alibaba {version} is treated like {known}, the nearest known release.',
  'old-parsers':
    'Releases up to 2.2.3 have parsers of their own, so escapes and separators in Nacos properties may be read differently.',
  'no-starter': 'The build does not show the Nacos config starter. Without it the app reads nothing from Nacos.',
  'parent-unseen': 'The parent POM {name} is not on this disk, so what it declares is unknown.',
  'gradle-not-run': 'Gradle scripts are read, not run: whatever they compute is unknown.',
  'nacos-disabled': 'spring.cloud.nacos.config.enabled is false, so nothing is read from Nacos.',
  'other-server': 'The app names {address}. These values come from {server} instead.',
  unreachable: '{server} did not answer, so snapshots stand in for it, as they do for the app.',
  denied: 'The server refused to give {dataId}.',
  failover: 'A failover file replaces {dataId}: {path}',
  'invalid-config': '{dataId} gives no keys. {reason}',
  'unknown-format': '{dataId} gives no keys: Spring has no parser for "{extension}", whatever type Nacos stores.',
  'import-missing': '{dataId} is imported but does not exist. The app starts without it.',
  'all-missing': 'None of the configs that the app asks for exists in the namespace {namespace}.',
  'profile-ignored': '{dataId} has documents for certain profiles, but bootstrap mode merges them all.',
  'unknown-parameter': 'The import of {dataId} has the parameter "{name}", which is ignored.',
  'setting-missed': '{key} in {source} is read too late to reach the Nacos client, which uses "{used}".',
  'setting-unresolved': '{key} holds a placeholder that nothing here resolves: {value}',
  'gray-release': '{dataId} has gray releases. The formal release is shown.',
  'latin-1': '{file} is read as ISO-8859-1, so its non-ASCII text reaches the app garbled.',
  'byte-order-mark': '{source} starts with a byte-order mark, which Spring takes for part of the first key.',
  'odd-space': '{source}, line {line}: a no-break or full-width space stands where YAML needs a plain one.',
  'import-unseen': 'The import {location} is of a kind that Explain cannot read.',
  encrypted: '{key} looks encrypted. The app may decrypt it; Explain shows it as stored.',
  'variables-unset': 'These environment variables are taken to be unset: {names}',
} as const;

export type NoteCode = keyof typeof noteTexts;

export interface Note {
  readonly code: NoteCode;
  readonly level: 'error' | 'warning' | 'info';
  readonly facts: MessageValues;
}

export function describeNote({ code, facts }: Note): string {
  return fillIn(noteTexts[code], valuesInWords(facts));
}

/** Why a property has no value to show. */
export const unresolvedTexts = {
  missing: 'nothing defines {key}, so reading it throws',
  cycle: '{key} refers to itself, so reading it throws',
  map: '{key} is an empty map, so reading it throws',
  unseen: '{key} is known only in the running app',
  'too-large': '{key} expands too far',
} as const;
