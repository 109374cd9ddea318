/** Copies everything between a data folder's embedded store and a database. The source stays as it is. */
import { isDeepStrictEqual } from 'node:util';
import { Changes } from './core/changes.ts';
import { fingerprintConfig, stateOf } from './core/configs/config-state.ts';
import { Configs } from './core/configs/configs.ts';
import { ConfigEditor } from './core/configs/editor.ts';
import { Namespaces } from './core/configs/namespaces.ts';
import { putBack } from './core/configs/put-back.ts';
import { fingerprintJson, refuseMovedOn } from './core/plans/plan.ts';
import { describeKey, keyOf } from './model/config-key.ts';
import { exactly, type StoredConfig } from './model/config.ts';
import type { Log } from './model/errors.ts';
import { teamCollections } from './storage/collections.ts';
import { Store } from './storage/embedded/store.ts';
import { MysqlStore } from './storage/mysql/store.ts';
import type { Storage } from './storage/storage.ts';
import type { Transaction } from './storage/transaction.ts';

export interface MoveRequest {
  readonly dataDir: string;
  readonly url: string;
  readonly direction: 'to-mysql' | 'from-mysql';
  readonly withHistory: boolean;
  readonly log: Log;
}

export interface MoveRow {
  readonly action: 'create' | 'replace';
  /** `config`, or the name of a collection. */
  readonly kind: string;
  readonly name: string;
}

interface Step extends MoveRow {
  /** A fingerprint of what the target holds. */
  readonly look: (transaction: Transaction) => string;
  readonly write: (transaction: Transaction) => void;
}

const author = { via: 'import' };

/** `confirm` gets the preview. All of it is then written, or nothing if the target has changed since. */
export async function move(
  { dataDir, url, direction, withHistory, log }: MoveRequest,
  confirm: (rows: readonly MoveRow[]) => Promise<boolean>,
): Promise<{ rows: readonly MoveRow[]; moved: boolean }> {
  const embedded = await Store.open({ dataDir, log });
  let database: MysqlStore | undefined;
  try {
    database = await MysqlStore.open({ url, local: embedded, log });
    const [from, to] = direction === 'to-mysql' ? [embedded, database] : [database, embedded];
    const steps = [...documentSteps(from, to), ...(await configSteps(from, to, withHistory))];
    const writeAll = (transaction: Transaction): void => steps.forEach((step) => step.write(transaction));
    // The dry run refuses what the target cannot hold before anyone is asked.
    const seen = await to.dryRun((transaction) => {
      const fingerprints = steps.map((step) => step.look(transaction));
      writeAll(transaction);
      return Promise.resolve(fingerprints);
    });
    const rows = steps.map(({ action, kind, name }) => ({ action, kind, name }));
    if (rows.length === 0 || !(await confirm(rows))) return { rows, moved: false };
    await to.write((transaction) => {
      const movedOn = steps.filter((step, at) => step.look(transaction) !== seen[at]);
      refuseMovedOn<Step>({ name: ({ name }) => name }, movedOn, 'apply');
      writeAll(transaction);
    });
    return { rows, moved: true };
  } finally {
    await database?.close();
    await embedded.close();
  }
}

function documentSteps(from: Storage, to: Storage): Step[] {
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  return teamCollections.flatMap((kind) =>
    [...from.state.documents.in(kind)].flatMap(([id, value]): Step[] => {
      const there = to.state.documents.in(kind).get(id);
      if (isDeepStrictEqual(plain(there), plain(value))) return [];
      const look: Step['look'] = (transaction) => fingerprintJson([transaction.document(kind, id)]);
      const write: Step['write'] = (transaction) => transaction.putDocument(kind, id, value);
      return [
        { action: there === undefined ? 'create' : 'replace', kind, name: id.replaceAll('\0', ' '), look, write },
      ];
    }),
  );
}

function fingerprint(config: StoredConfig | undefined): string {
  const state = config && stateOf(config, config);
  return state ? fingerprintConfig(state) : '';
}

async function configSteps(from: Storage, to: Storage, withHistory: boolean): Promise<Step[]> {
  const changes = new Changes();
  const source = new Configs(from, new Namespaces(from, changes), changes);
  const namespaces = new Namespaces(to, changes);
  const target = new Configs(to, namespaces, changes);
  const steps: Step[] = [];
  for (const config of source.list()) {
    const key = keyOf(config);
    const there = target.get(key);
    if (fingerprint(there) === fingerprint(config)) continue;
    // A config that the target has had keeps its own history, to which this adds one version.
    const takesHistory = withHistory && !there;
    const { formal, grays, draft } = config;
    const texts = new Map([formal ?? [], grays, draft ?? []].flat().map((each) => [each.hash, source.text(each)]));
    const textOf = ({ hash }: { hash: string }): string => texts.get(hash) ?? '';
    if (takesHistory) await source.loadHistory([key]);
    const history = (takesHistory ? source.history(key) : [])
      .reverse()
      .map((each) => ({ ...each, content: source.text(each) }));
    const write = (transaction: Transaction): void => {
      for (const { action, gray, content, details, encryptedDataKey, ...revision } of history) {
        const editor = new ConfigEditor(transaction, namespaces, revision.author, revision.at);
        if (action !== 'delete') editor.publish({ ...key, content, gray, encryptedDataKey, details: exactly(details) });
        else if (gray) editor.stopGray(key, gray.name);
        else editor.remove(key);
      }
      const editor = new ConfigEditor(transaction, namespaces, author, to.now());
      putBack(editor, key, config, textOf);
      if (draft) editor.saveDraft(key, textOf(draft), draft.baseMd5, draft.details);
      else editor.discardDraft(key);
    };
    const look: Step['look'] = (transaction) => fingerprint(transaction.config(key));
    steps.push({
      action: fingerprint(there) ? 'replace' : 'create',
      kind: 'config',
      name: describeKey(key),
      look,
      write,
    });
  }
  return steps;
}
