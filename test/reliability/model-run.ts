/** Random operations through every door, with restarts, judged against a model that fits in one map. */
import { cp } from 'node:fs/promises';
import { expect, vi } from 'vitest';
import type { Server } from '../../server/index.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { http } from '../support/http.ts';
import { author, keyNamed, temporaryFolder, testServer } from '../support/server.ts';
import { doors, md5Of, pollBody, type Door } from './doors.ts';
import { rawSocket } from './raw-clients.ts';
import { randomFrom } from './support.ts';

export const guarantees = {
  reads: 'A read sees the last acknowledged write',
  races: 'Exactly one of several compare-and-sets wins',
  listeners: 'Every listener ends on the latest content',
  polls: 'A held poll is answered exactly once',
  versions: 'A version never falls',
};

const dataIds = ['a', 'b.yaml', 'c'];
/** Few, so that a config often returns to an earlier value. */
const contents = ['1', 'two', '三 & %41+', '\uFEFFfour\r\n', 'five '.repeat(8000)];
const canary = 'canary';
const patienceMs = 20_000;
/** Each is a door and an app's name. */
const cast = Object.keys(doors).flatMap((door) =>
  // The console edits the formal release, whoever uses it.
  (door === 'console' ? ['plain'] : ['plain', canary]).map((app) => [door, app]),
);

export class ModelRun {
  private readonly model = new Map(dataIds.map((id) => [id, {} as { formal?: string; gray?: string }]));
  private readonly versions = new Map<string, number>();
  /** What each listener holds. It keeps that across restarts, as an app does. */
  private readonly held = cast.map(() => new Map<string, string | undefined>(dataIds.map((id) => [id, undefined])));
  private readonly history: string[] = [];
  private readonly random: ReturnType<typeof randomFrom>;
  private server!: Server;
  private dataDir!: string;
  private actors!: (Door & { name: string; app: string })[];
  private stopListeners!: () => Promise<unknown>;
  private races = 0;
  private restarts = 0;

  constructor(
    private readonly seed: number,
    private readonly listenerPatienceMs = patienceMs,
  ) {
    this.random = randomFrom(seed);
  }

  async run(steps: number) {
    const often = [this.write, this.write, this.write, this.writeGray, this.read, this.read, this.race];
    const choices = [...often, ...often, this.settle, this.settle, this.holdPoll, this.stopPushes, this.restart];
    await this.start(await temporaryFolder());
    try {
      for (let step = 0; step < steps; step++) {
        await this.random.pick(choices).call(this);
        this.checkVersions();
      }
      await this.settle();
    } finally {
      await this.stopListeners();
      await this.server.close();
    }
  }

  private because(guarantee: keyof typeof guarantees) {
    return `${guarantees[guarantee]} (seed ${this.seed}, after: ${this.history.slice(-8).join('; ')})`;
  }

  private expected(app: string, dataId: string) {
    const { formal, gray } = this.model.get(dataId)!;
    return app === canary ? (gray ?? formal) : formal;
  }

  private async start(dataDir: string) {
    this.dataDir = dataDir;
    this.server = await testServer({ dataDir, polarisPort: 0, sofaPort: 0 });
    this.actors = await Promise.all(
      cast.map(async ([name, app]) => ({ ...(await doors[name](this.server, app)), name, app })),
    );
    const stop = new AbortController();
    const loops = this.actors.map(async ({ awaitChange, read }, index) => {
      while (awaitChange && !stop.signal.aborted) {
        const held = this.held[index];
        for (const dataId of await awaitChange(held, stop.signal)) held.set(dataId, await read(dataId));
      }
    });
    // A loop that fails before it is stopped shows as a listener that is left behind.
    const ended = Promise.allSettled(loops);
    this.stopListeners = () => (stop.abort(), this.server.close().then(() => ended));
  }

  /** To different configs at once, so that they share a flush. */
  private async write() {
    const chosen = dataIds.filter(() => this.random.below(2));
    await Promise.all(
      chosen.map(async (dataId) => {
        const actor = this.writerFor(dataId);
        const content = actor.remove && this.random.below(4) === 0 ? undefined : this.random.pick(contents);
        this.history.push(`${actor.name} sets ${dataId} to ${content?.slice(0, 5)}`);
        await (content === undefined ? actor.remove!(dataId) : actor.publish(dataId, content));
        this.model.set(dataId, content === undefined ? {} : { ...this.model.get(dataId), formal: content });
      }),
    );
  }

  /** Polaris refuses a formal release while a gray one runs. */
  private writerFor(dataId: string) {
    const isGray = this.model.get(dataId)!.gray !== undefined;
    return this.random.pick(this.actors.filter(({ name }) => !isGray || !name.startsWith('polaris')));
  }

  private async writeGray() {
    const dataId = this.random.pick(dataIds);
    const content = this.random.below(2) ? this.random.pick(contents) : undefined;
    const gray = { name: canary, priority: 1, rule: labelIn(Label.app, [canary]) };
    this.history.push(`gray ${dataId} is ${content?.slice(0, 5)}`);
    await this.server.core.configs.edit(author, (editor) =>
      content ? editor.publish({ ...keyNamed(dataId), content, gray }) : editor.stopGray(keyNamed(dataId), canary),
    );
    this.model.get(dataId)!.gray = content;
  }

  private async race() {
    const dataId = this.random.pick(dataIds);
    const config = this.model.get(dataId)!;
    if (config.formal === undefined) return;
    this.history.push(`race on ${dataId}`);
    const offers = [1, 2, 3].map(() => `offer ${++this.races}`);
    const outcomes = await Promise.allSettled(
      offers.map((offer) => this.writerFor(dataId).publish(dataId, offer, md5Of(config.formal))),
    );
    const winners = offers.filter((_, index) => outcomes[index].status === 'fulfilled');
    expect(winners, this.because('races')).toHaveLength(1);
    config.formal = winners[0];
  }

  private async read() {
    const { name, app, read } = this.random.pick(this.actors);
    this.history.push(`${name} reads as ${app}`);
    const found = await Promise.all(dataIds.map((dataId) => read(dataId).then(md5Of)));
    expect(found, this.because('reads')).toEqual(dataIds.map((dataId) => md5Of(this.expected(app, dataId))));
  }

  private async settle() {
    const behind = () =>
      this.actors.flatMap(({ name, app, awaitChange }, index) =>
        dataIds
          .filter((dataId) => awaitChange && this.held[index].get(dataId) !== this.expected(app, dataId))
          .map((dataId) => `${name} ${app} ${dataId}`),
      );
    await this.until(() => expect(behind(), this.because('listeners')).toEqual([]), this.listenerPatienceMs);
  }

  /** A poll that two changes wake. A last request on its connection shows that nothing more was sent. */
  private async holdPoll() {
    const [first, second] = [...dataIds].sort(() => this.random.below(3) - 1);
    const held = new Map(dataIds.map((dataId) => [dataId, this.expected('plain', dataId)]));
    const body = new URLSearchParams(pollBody(held)).toString();
    const head = `Client-AppName: prober\r\nLong-Pulling-Timeout: 600000\r\nContent-Length: ${body.length}`;
    const socket = await rawSocket(
      this.server.port,
      `POST /nacos/v1/cs/configs/listener HTTP/1.1\r\n${head}\r\n\r\n${body}`,
    );
    let received = '';
    socket.on('data', (bytes) => (received += bytes)).resume();
    const { clients } = this.server.core;
    const isHeld = () => clients.list().some(({ identity, attachments }) => identity.app === 'prober' && attachments);
    await vi.waitUntil(() => isHeld() || received, { timeout: patienceMs, interval: 2 });
    expect(received, this.because('polls')).toBe('');

    this.history.push(`${first} and ${second} change under a poll`);
    await Promise.all(
      [first, second].map((dataId) =>
        this.writerFor(dataId).publish(dataId, (this.model.get(dataId)!.formal = `offer ${++this.races}`)),
      ),
    );
    socket.write('GET /favicon.ico HTTP/1.1\r\nConnection: close\r\n\r\n');
    await this.until(() => expect(socket.destroyed, this.because('polls')).toBe(true));
    expect(received.match(/HTTP\/1.1 \d+/g), this.because('polls')).toEqual(['HTTP/1.1 200', 'HTTP/1.1 404']);
  }

  /** SOFARegistry's switch holds pushes back. Reads go on, and afterwards every listener catches up. */
  private async stopPushes() {
    const turn = async (verb: string) => {
      this.history.push(`sofa ${verb}s the stop-push switch`);
      expect((await http(this.server.sofaPort!, 'GET', `/stopPushDataSwitch/${verb}`)).json.success).toBe(true);
    };
    await turn('open');
    await this.write();
    await this.read();
    await turn('close');
    await this.settle();
  }

  /** By turns from a copy of the folder as a kill would leave it, and cleanly. */
  private async restart() {
    const killed = this.restarts++ % 2 === 0;
    const dataDir = killed ? await temporaryFolder() : this.dataDir;
    this.history.push(killed ? 'kill' : 'restart');
    if (killed) await cp(this.dataDir, dataDir, { recursive: true, filter: (path) => !path.includes('lock-') });
    await this.stopListeners();
    await this.start(dataDir);
    await this.read();
  }

  private checkVersions() {
    for (const dataId of dataIds) {
      const version = this.server.core.configs.get(keyNamed(dataId))?.version ?? 0;
      expect(version, this.because('versions')).toBeGreaterThanOrEqual(this.versions.get(dataId) ?? 0);
      this.versions.set(dataId, version);
    }
  }

  private until(check: () => void, timeout = patienceMs) {
    return vi.waitFor(check, { timeout, interval: 2 });
  }
}
