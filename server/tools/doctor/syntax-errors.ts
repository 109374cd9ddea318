import { LRUCache } from 'lru-cache';
import type { Core } from '../../core/index.ts';
import type { ServedConfig } from '../../core/serving.ts';
import { parsedAs, type ConfigType } from '../../model/config-type.ts';
import type { Release, StoredConfig } from '../../model/config.ts';
import { ConfdeskError, reasonFor, systemCode } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { OnDemandThread } from '../../runtime/on-demand-thread.ts';
import type { SyntaxFunctions, SyntaxQuestion, Verdict } from './syntax.worker.ts';

/** What is read from the store in one turn of the event loop. */
const batch = { configs: 200, bytes: 512 * 1024 };
const maxVerdicts = 10_000;

interface Subject {
  readonly config: ServedConfig;
  readonly release: Release;
  readonly type: ConfigType;
}

export type BrokenRelease = Subject & Omit<Verdict, 'id'>;

/** Which releases do not parse. It looks only at configs that have changed, and caches each text's verdict. */
export class SyntaxErrors {
  /** A change replaces the config's object, so a changed config drops out of this set by itself. */
  private readonly checked = new WeakSet<StoredConfig>();
  /** By type and content hash. */
  private readonly verdicts = new LRUCache<string, Verdict>({ max: maxVerdicts });
  private broken: BrokenRelease[] = [];
  /** Why the latest scan ended early, if it did. The next `refresh` tries again. */
  failure: Error | undefined;
  private stale = true;
  private running: Promise<void> | undefined;
  private readonly parser = new OnDemandThread<SyntaxFunctions>(new URL('./syntax.worker.ts', import.meta.url));
  private closed = false;
  private readonly unsubscribe: () => void;

  constructor(private readonly core: Core) {
    this.unsubscribe = core.changes.subscribe((topic) => {
      if (topic === 'configs' || topic === 'follow') this.stale = true;
    });
  }

  /** The errors found so far, in configs that have not changed since. `refresh` finds the rest. */
  list(): readonly BrokenRelease[] {
    const { configs, serving } = this.core;
    return (this.broken = this.broken.filter(
      ({ config }) => (config.upstream ? serving : configs).get(config) === config,
    ));
  }

  /** Resolves once all that is stored now has been parsed. It never rejects. */
  async refresh(): Promise<void> {
    if (this.running) await this.running;
    if (this.stale && !this.closed) {
      this.running ??= this.scan()
        .catch((error: unknown) => this.fail(error))
        .finally(() => (this.running = undefined));
    }
    await this.running;
  }

  async close(): Promise<void> {
    this.unsubscribe();
    this.closed = true;
    await this.parser.stop();
    await this.running;
  }

  private async scan(): Promise<void> {
    this.stale = false;
    let configs: StoredConfig[] = [];
    let bytes = 0;
    // The iterator is live, so each text is read in the same turn as its config, before clean-up can take it.
    for (const config of this.core.serving.all()) {
      if (this.closed) return;
      if (this.checked.has(config)) continue;
      configs.push(config);
      bytes += config.formal?.size ?? 0;
      if (configs.length < batch.configs && bytes < batch.bytes) continue;
      await this.check(configs);
      [configs, bytes] = [[], 0];
    }
    await this.check(configs);
    this.failure = undefined;
  }

  private async check(configs: readonly StoredConfig[]): Promise<void> {
    const subjects = configs.flatMap(subjectsOf);
    const questions = new Map<string, SyntaxQuestion>();
    for (const subject of subjects) {
      const id = idOf(subject);
      if (!this.verdicts.get(id) && !questions.has(id))
        questions.set(id, { id, content: this.core.serving.text(subject.release), type: subject.type });
    }
    if (questions.size > 0) {
      const verdicts = await this.parser.use((parser) => parser.check([...questions.values()]));
      for (const verdict of verdicts) this.verdicts.set(verdict.id, verdict);
    }
    for (const subject of subjects) {
      const verdict = this.verdicts.get(idOf(subject));
      if (verdict?.error || verdict?.markBreaksKey) this.broken.push({ ...subject, ...verdict });
    }
    for (const config of configs) this.checked.add(config);
  }

  private async fail(error: unknown): Promise<void> {
    this.stale = true;
    if (!this.closed && !this.failure && !systemCode(error))
      this.core.log('The doctor could not parse the configs.', error);
    if (!this.closed)
      this.failure = new ConfdeskError(
        'stopped',
        say('doctor.not-parsed', { why: reasonFor(error) }),
        {},
        { cause: error },
      );
    await this.parser.stop();
  }
}

function idOf({ type, release }: Subject): string {
  return `${type} ${release.hash}`;
}

/** Ciphertext is skipped. */
function subjectsOf(config: StoredConfig): Subject[] {
  const { dataId, details, formal, grays } = config;
  const type = parsedAs(dataId, details.type);
  if (type === 'text' || type === 'html' || dataId.startsWith('cipher-')) return [];
  return [...(formal ? [formal] : []), ...grays]
    .filter(({ encryptedDataKey }) => encryptedDataKey === '')
    .map((release) => ({ config, release, type }));
}
