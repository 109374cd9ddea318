import { isDeepStrictEqual } from 'node:util';
import type { ServedConfig, UpstreamRelease } from '../../core/serving.ts';
import { keyId, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import { compose, isActive, type Composed } from './compose.ts';
import type { Feed } from './feed.ts';
import { Fetched } from './fetcher.ts';
import type { ConfigRecording, Override, TeamConfig } from './model.ts';
import type { Team } from './team.ts';

/** One config that an app has asked for: the team's last answer, my override, and what the two give. */
export class FollowedConfig extends Fetched {
  readonly id: string;
  composed: Composed;
  /** The last recording that a listen said was out of date. */
  calledStale: ConfigRecording | undefined;
  private standIn: ServedConfig;

  constructor(
    private readonly team: Team,
    readonly key: ConfigKey,
    public recording: ConfigRecording | undefined,
    public override: Override | undefined,
  ) {
    super();
    this.id = keyId(key);
    this.composed = compose(recording, override);
    this.standIn = this.describe('team', 0);
  }

  get isRecorded(): boolean {
    return this.recording !== undefined;
  }

  get label(): Message {
    return sayKey(this.key);
  }

  /** Undefined for a config that the team never had, which is left to the store. */
  get served(): ServedConfig | undefined {
    const { text, misfit } = this.composed;
    if (text === null && !this.recording?.existed) return undefined;
    if (text !== undefined) return this.standIn;
    const unknown = misfit
      ? new ConfdeskError('unreachable', say('follow.withheld', { subject: this.label, why: misfit }))
      : this.team.fetcher.unknown(this);
    return { ...this.standIn, unknown };
  }

  async fetch(feed: Feed): Promise<void> {
    const config = await feed.read(this.key);
    if (feed !== this.team.connection.feed) return;
    if (!this.recording || !isDeepStrictEqual(config, this.recording.config)) this.take(config);
    this.team.configs.listenTo(this);
  }

  setOverride(override: Override | undefined): void {
    this.override = override;
    this.become(compose(this.recording, override), 'override');
  }

  private take(config: TeamConfig | null): void {
    const fitted = this.composed.base ?? this.recording?.fitted;
    const composed = compose({ config, fitted }, this.override);
    const existed = config !== null || this.recording?.existed === true;
    this.recording = { key: this.key, config, existed, at: this.team.core.now(), ...(composed.misfit && { fitted }) };
    this.become(composed, 'team');
    this.team.record(this.team.configs.recordings.put(this.id, this.recording));
  }

  private become(composed: Composed, via: 'team' | 'override'): void {
    const { serving, configs } = this.team.core;
    const [before, previous, acceptedAt] = [this.composed, this.served ?? configs.byKeyId(this.id), performance.now()];
    this.composed = composed;
    const isSame = before.text === composed.text && before.encryptedDataKey === composed.encryptedDataKey;
    if (!isSame) this.standIn = this.describe(via, this.standIn.version);
    const config = this.served;
    const release = config?.formal ?? previous?.formal;
    // Learning a value is no change of it, so Pushes has nothing to show.
    if (isSame || !config || !release || before.text === undefined || composed.text === undefined) {
      serving.review(this.id);
      return;
    }
    const action = !config.formal ? 'delete' : previous?.formal ? 'update' : 'create';
    const { hash, md5, size, encryptedDataKey } = release;
    const { author, details, modifiedAt: at } = config;
    serving.announce({
      config,
      previous,
      acceptedAt,
      revision: { hash, md5, size, encryptedDataKey, ordinal: 0, action, at, author, details },
    });
  }

  private describe(via: string, lastVersion: number): ServedConfig {
    const { text, encryptedDataKey = '' } = this.composed;
    const { remote } = this.team.following;
    const now = this.team.core.now();
    const at = via === 'team' && !isActive(this.override) ? (this.recording?.at ?? now) : now;
    const releaseOf = (content: string): UpstreamRelease => {
      const md5 = md5Of(content);
      return {
        text: content,
        md5,
        hash: md5,
        size: Buffer.byteLength(content),
        encryptedDataKey,
        publishedAt: at,
        ordinal: 0,
      };
    };
    return {
      // Spreading the key would give each of these objects a hidden class of its own.
      namespace: this.key.namespace,
      group: this.key.group,
      dataId: this.key.dataId,
      upstream: remote,
      id: 0,
      version: Math.max(lastVersion + 1, now),
      revisionCount: 1,
      createdAt: at,
      modifiedAt: at,
      author: { via, user: remote },
      details: { type: this.recording?.config?.type ?? typeFromExtension(this.key.dataId) },
      formal: typeof text === 'string' ? releaseOf(text) : undefined,
      grays: [],
    };
  }
}
