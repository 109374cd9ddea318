/** What Explain has to say besides values. The console translates these; the command line prints them as they are. */
import { fillIn } from './fill-in.ts';
import { valuesInWords, type MessageValues } from './message.ts';

export const noteTexts = {
  'start-fails': 'The app would not start. {reason}',
  'loads-nothing':
    'Spring Cloud Alibaba {version} ignores bootstrap mode: the app starts without a warning and without its default, shared and extension configs. Move them to spring.config.import.',
  'bootstrap-ignored':
    '{file} is not read, because bootstrap mode is off. Add spring-cloud-starter-bootstrap, or move its settings to application.yml and import the configs.',
  'bootstrap-assumed': 'Part of the build could not be read, so bootstrap mode is assumed from {file}.',
  'version-assumed': 'No Spring Cloud Alibaba version was found, so {version} is assumed.',
  'version-unknown': 'Spring Cloud Alibaba {version} is treated like {known}, the nearest known release.',
  'old-parsers':
    'Releases up to 2.2.3 have parsers of their own, so escapes and separators in Nacos properties may be read differently.',
  'no-starter': 'The build has no Nacos config starter, so the app loads no config from Nacos.',
  'parent-unseen': 'The parent POM {name} is not on this disk, so what it declares is unknown.',
  'gradle-not-run': 'Gradle scripts are read, not run: whatever they compute is unknown.',
  'nacos-disabled': '{key} is false, so nothing is read from Nacos.',
  'other-server': 'The app names {address}. These values come from {server} instead.',
  unreachable: '{server} did not answer, so snapshots stand in for it, as they do for the app.',
  denied: 'The server refused to give {dataId}.',
  failover: 'A failover file replaces {dataId}: {path}',
  override: '{key} in {dataId} is your override; the team has {theirs}',
  'override-added': '{key} in {dataId} is your override; the team does not have it.',
  'override-unknown': '{key} in {dataId} is your override; the team’s value is not known.',
  'override-whole': 'The whole text of {dataId} is your override, not the team’s.',
  'invalid-config': '{dataId} gives no keys. {reason}',
  'unknown-format': '{dataId} gives no keys: Spring has no parser for "{extension}", whatever type Nacos stores.',
  'import-missing': '{dataId} is imported but does not exist. The app starts without it.',
  'all-missing': 'None of the configs that the app asks for exists in the namespace {namespace}.',
  'profile-ignored': '{dataId} has documents for certain profiles, but bootstrap mode merges them all.',
  'unknown-parameter': 'The import of {dataId} has the parameter "{name}", which is ignored.',
  'setting-missed':
    '{key} in {source} is read too late to reach the Nacos client, which uses "{used}". Give its value in the file that imports the configs, or in bootstrap.yml if none does.',
  'setting-unresolved': '{key} holds a placeholder that nothing here resolves: {value}',
  'gray-release': '{dataId} has gray releases. The formal release is shown.',
  'latin-1': '{file} is read as ISO-8859-1, so its non-ASCII text reaches the app garbled.',
  'byte-order-mark': '{source} starts with a byte-order mark, which Spring takes for part of the first key.',
  'odd-space': '{source}, line {line}: a no-break or full-width space stands where YAML needs a plain one.',
  'import-unseen': 'The import {location} is of a kind that Explain cannot read.',
  encrypted: '{key} looks encrypted. The app may decrypt it; Explain shows it as stored.',
  'variables-unset': 'These environment variables are taken to be unset: {names}',
  'bom-unseen': 'These BOMs are not on this disk, so the versions that they set are unknown: {names}',
  'library-unseen':
    'These libraries are not on this disk, so the starters and settings that they bring are unknown: {names}',
  'script-unseen': 'These Gradle plugins or scripts could not be read, so what they add is unknown: {names}',
  'code-unseen': 'This code may set profiles or Nacos settings, which Explain cannot follow: {names}',
  'configs-unknown':
    'Which configs the app asks for is unknown. {cause} Start the app against Confdesk, or give its settings as overrides.',
  'config-unknown': 'Whether the app gets {dataId} is unknown. {reason}',
  'starter-assumed':
    'The Nacos config starter is not in the part of the build that could be read. The app is taken to have it.',
  'no-name': 'Nothing sets spring.application.name, so the app asks for configs named "null".',
  'near-match': '{dataId} (group {group}, namespace {namespace}) does not exist: {hint}.',
  'no-effect': '{key} in {source} has no effect. {fix}',
  'wrong-path':
    'The server has no API under the context path {path}. The app still reads configs over gRPC, but cannot log in.',
  'charset-risk':
    '{dataId} has non-ASCII text. On Chinese Windows, Java up to 17 defaults to GBK and fails to parse it. Start the app with -Dfile.encoding=UTF-8.',
  'charset-garbles':
    'With the charset {charset}, the non-ASCII text of {dataId} reaches the app garbled. Start it with -Dfile.encoding=UTF-8.',
  'file-unseen': '{location} is not in the project. It may be in a library, and its keys are unknown.',
  'annotation-unseen': 'An annotation in {file} adds a source that is chosen in code, so its keys are unknown.',
  'annotation-conditional': '{file} adds a source under a condition, which is taken to hold.',
  'yaml-as-properties':
    '@PropertySource in {file} reads {location} as properties, not as YAML. Give it a factory, or use spring.config.import.',
  'value-undefined':
    '{file} injects {key} with no default, and no source that was read defines it. The app fails when it creates that bean.',
  unexplained: 'This app cannot be explained. {reason}',
  'client-agrees': 'The connected client {client} asked for exactly these configs.',
  'client-partly-seen': 'Only part of the start of {client} was seen. That part agrees with these sources.',
  'client-asked':
    'The connected client {client} asked for configs that the project does not show. Its record is trusted: {configs}',
  'client-skipped': 'The connected client {client} did not ask for these, so they are left out: {configs}',
  'client-also-asked':
    '{client} later asked for these too, probably from code. They are not taken for property sources: {configs}',
  'client-rank':
    'The configs that only {client} shows are ranked by the order in which it asked. Their place among the files is assumed.',
  'client-profiles':
    'The connected client {client} asked for the configs of the profile {profiles}, so that is taken to be active.',
  'client-other-start':
    'The connected client {client} was started with other settings than these, so its record is not used.',
  'client-runs':
    '{client} seems to be this app, and is connected. It was started with other arguments, or before a change.',
  'client-listens': '{client} listens to {dataId}, though the project says that it does not.',
  'client-deaf': '{client} does not listen to {dataId}, though the project says that it does.',
  'client-holds-older': '{client} has not taken the latest change to {dataId}. What it holds is shown.',
  'client-holds-gray': '{client} holds a gray release of {dataId}, which is shown.',
  'client-holds-unknown':
    '{client} holds a text of {dataId} that this server does not have, such as a failover file’s. Its values may differ from these.',
  'client-only':
    'These are the keys in the configs that {client} asked for, as written. Its own files and arguments are unknown.',
  'client-order-unknown':
    'Some keys are in several configs. Which one {client} uses depends on its code: choose its project to find out.',
  'app-unread': 'The running app could not be checked at {app}. {reason}',
  'app-checked': 'Checked against {app}: {confirmed} confirmed, {different} different, {masked} masked.',
  'app-masks':
    '{app} masks its values: {masked} masked, {different} different. Start the app with management.endpoint.env.show-values=always.',
  'name-collision':
    '{dataId} of the group {group} gives no keys: this release names an import by its dataId alone, so one of another group displaces it. Upgrade to 2021.0.5.0, or rename one.',
  'read-as-properties':
    '{dataId} looks like nested YAML, but the app reads it as properties, whatever type Nacos stores. End its dataId in .yaml, and have the app ask for that name.',
  'number-respelled':
    'YAML takes the value of {key} in {source} for a number, so the app gets other digits than are written there. Quote it to keep them.',
  'key-nearby': '{key} is in {dataId} (group {group}, namespace {namespace}), which the app does not load.',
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
