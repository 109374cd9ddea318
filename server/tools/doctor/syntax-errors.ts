import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { Release, StoredConfig } from '../../core/configs/model.ts';
import type { Core } from '../../core/index.ts';
import { typeFromExtension, type ConfigType } from '../../formats/config-type.ts';
import { startWorker } from '../../wire/start-worker.ts';
import type { SyntaxQuestion, Verdict } from './syntax.worker.ts';

/** What is read from the store in one turn of the event loop. */
const batch = { texts: 200, bytes: 512 * 1024 };
const workerIdleMs = 20_000;

interface Subject {
  readonly config: StoredConfig;
  readonly release: Release;
  readonly type: ConfigType;
  readonly id: string;
}

/** Which releases do not parse. Each distinct text is parsed once, in a thread, and only after someone has asked. */
export class SyntaxErrors {
  private verdicts = new Map<string, Verdict>();
  private broken: Subject[] = [];
  private stale = true;
  private running: Promise<void> | undefined;
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly closing = new AbortController();
  private readonly unsubscribe: () => void;

  constructor(private readonly core: Core) {
    this.unsubscribe = core.changes.subscribe((topic) => {
      if (topic === 'configs') this.stale = true;
    });
  }

  /** As far as is known. A release that has been replaced is left out at once. */
  list(): (Subject & { error: NonNullable<Verdict> })[] {
    return this.broken.flatMap((subject) => {
      const error = this.verdicts.get(subject.id);
      return error && this.isCurrent(subject) ? [{ ...subject, error }] : [];
    });
  }

  /** Resolves once all that is stored now has been parsed. It never rejects. */
  async refresh(): Promise<void> {
    if (this.running) await this.running;
    if (this.stale && !this.closing.signal.aborted) {
      this.running ??= this.scan()
        .catch((error: unknown) => this.fail(error))
        .finally(() => (this.running = undefined));
    }
    await this.running;
  }

  async close(): Promise<void> {
    this.unsubscribe();
    this.closing.abort();
    await this.running;
    await this.stopWorker();
  }

  private async scan(): Promise<void> {
    this.stale = false;
    const subjects = this.core.configs.list().flatMap(subjectsOf);
    const verdicts = new Map<string, Verdict>();
    let questions = new Map<string, SyntaxQuestion>();
    let bytes = 0;
    const flush = async (): Promise<void> => {
      const answers = await this.ask([...questions.values()]);
      [...questions.keys()].forEach((id, index) => verdicts.set(id, answers[index] ?? null));
      questions = new Map();
      bytes = 0;
    };
    for (const subject of subjects) {
      const { id, release, type } = subject;
      const known = this.verdicts.get(id);
      if (known !== undefined) verdicts.set(id, known);
      // Clean-up may have taken the text of a release that was replaced while an earlier batch was out.
      if (verdicts.has(id) || questions.has(id) || !this.isCurrent(subject)) continue;
      questions.set(id, { content: this.core.configs.text(release), type });
      bytes += release.size;
      if (questions.size >= batch.texts || bytes >= batch.bytes) await flush();
    }
    if (questions.size > 0) await flush();
    this.verdicts = verdicts;
    this.broken = subjects.filter(({ id }) => verdicts.get(id));
  }

  private isCurrent({ config, release }: Subject): boolean {
    const latest = this.core.configs.get(config);
    return latest !== undefined && releasesOf(latest).some(({ ordinal }) => ordinal === release.ordinal);
  }

  private async ask(questions: SyntaxQuestion[]): Promise<Verdict[]> {
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= startWorker(new URL('./syntax.worker.ts', import.meta.url)));
    worker.postMessage(questions);
    const [answers] = (await once(worker, 'message', { signal: this.closing.signal })) as [Verdict[]];
    this.idleTimer = setTimeout(() => void this.stopWorker(), workerIdleMs).unref();
    return answers;
  }

  private async fail(error: unknown): Promise<void> {
    if (!this.closing.signal.aborted) this.core.log('The doctor could not parse the configs.', error);
    await this.stopWorker();
  }

  private async stopWorker(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    clearTimeout(this.idleTimer);
    await worker?.terminate();
  }
}

function releasesOf({ formal, grays }: StoredConfig): readonly Release[] {
  return formal ? [formal, ...grays] : grays;
}

/** Apps choose their parser by the extension, so the stored type counts only without one. Ciphertext is no format. */
function subjectsOf(config: StoredConfig): Subject[] {
  const named = typeFromExtension(config.dataId);
  const type = named === 'text' ? config.details.type : named;
  if (type === 'text' || type === 'html' || config.dataId.startsWith('cipher-')) return [];
  return releasesOf(config)
    .filter(({ encryptedDataKey }) => encryptedDataKey === '')
    .map((release) => ({ config, release, type, id: `${type} ${release.hash}` }));
}
