/** Sets this server up for a repository. It only reads the repository: it runs nothing and calls no address there. */
import { realpath } from 'node:fs/promises';
import { expectAsSeen } from '../../core/plans/plan.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { OnDemandThread } from '../../runtime/on-demand-thread.ts';
import { typedPath } from '../../runtime/user-files.ts';
import { readOwnConfig } from '../explain/explainer.ts';
import { moduleMeant } from '../explain/project/modules.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { adviceOn, contextPathsWanted, portWanted, sortAddresses } from './addresses.ts';
import { planConfigs, standingsOf } from './configs.ts';
import type { SetupPreview, SetupRequest } from './model.ts';
import { Owners } from './owners.ts';
import type { SetupFunctions, SetupHost } from './setup.worker.ts';

const keptPreviews = 10;
/** Lower ones take an administrator on most systems. */
const lowestUsualPort = 1024;

/** The Nacos port of the running server or, for a stopped data folder, of its next start. */
export interface NacosPort {
  current(): number;
  /** Nobody has chosen the current port, and no app uses it. */
  readonly isFreeToMove: boolean;
  readonly highest: number;
  /** Why it is not open. */
  readonly problem?: Message;
  choose(port: number): Promise<unknown>;
}

interface Held {
  readonly contextPaths: readonly string[];
  readonly move?: { readonly port: NacosPort; readonly from: number; readonly to: number };
}

export class Setup implements Tool {
  private readonly thread: OnDemandThread<SetupFunctions>;
  /** What a preview showed besides configs, by the id of its plan. */
  private readonly held = new Map<string, Held>();

  constructor(private readonly host: ToolHost) {
    this.thread = new OnDemandThread(new URL('./setup.worker.ts', import.meta.url), {
      hostFunctions: { read: (key) => readOwnConfig(host.core, key) } satisfies SetupHost,
      onCrash: (error) => host.core.log("Setup's thread failed.", error),
    });
  }

  /** Changes nothing. */
  async preview(given: SetupRequest, port: NacosPort): Promise<SetupPreview> {
    const { core, sdkHome } = this.host;
    const root = await realpath(await moduleMeant(typedPath(given.project, sdkHome, 'folder')));
    const request = { ...given, project: root };
    const chosen = await this.thread.use((calls) => calls.survey(request, sdkHome));
    const { sources } = chosen;
    if (request.prefer !== undefined && !sources.some(({ path }) => path === request.prefer)) {
      const paths = sources.map(({ path }) => path).join(', ') || '-';
      throw new ConfdeskError('not-found', say('setup.no-such-source', { path: request.prefer, paths }));
    }
    const owners = new Owners(core, root);
    const { planId, configs, written, steps } = await planConfigs(core, owners, chosen, request);
    const { apps, ...others } = await this.thread.use((calls) => calls.apps(request, sdkHome, chosen, written));
    if (apps.length + sources.length === 0) {
      throw new ConfdeskError('invalid', say('setup.nothing-found', { root }), { field: 'folder' });
    }

    const expected = sortAddresses(apps.flatMap(({ servers }) => servers));
    const contextPaths = contextPathsWanted(expected, core.access);
    const from = port.current();
    const to = portWanted(expected, from);
    const canMove = to !== from && to <= port.highest;
    const movesUnasked = port.isFreeToMove && !owners.knowsOtherProjects && to >= lowestUsualPort;
    const moves = canMove && (request.movePort ?? movesUnasked);
    steps.push(...contextPaths.map((path) => say('setup.step.context-path', { path })));
    if (moves) steps.push(say('setup.step.port', { from: String(from), to: String(to) }));
    const advice = adviceOn(expected, core.access, moves ? to : from);
    if (port.problem && !moves) advice.unshift({ text: say('setup.port-closed', { reason: port.problem }) });

    if (planId !== undefined && steps.length === 0) core.plans.drop(planId);
    else if (planId !== undefined) this.hold(planId, { contextPaths, move: moves ? { port, from, to } : undefined });
    return {
      root,
      sources,
      configs,
      steps,
      planId: steps.length > 0 ? planId : undefined,
      apps: standingsOf(apps, configs, owners),
      advice,
      port: canMove ? { wanted: to, moves } : undefined,
      ...others,
    };
  }

  /** Does what a preview showed. A port that is taken spoils nothing else, and is told as `problem`. */
  async confirm(planId: string): Promise<{ undo: string; problem?: Message }> {
    const { core } = this.host;
    const held = this.held.get(planId);
    if (!held) throw new ConfdeskError('not-found', say('configs.apply-expired'));
    const { contextPaths, move } = held;
    if (move) expectAsSeen(say('setup.the-port'), move.from, move.port.current());
    const { undo } = await core.plans.confirm(planId);
    this.held.delete(planId);
    for (const path of contextPaths) await core.access.contextPaths.add(path);
    try {
      await move?.port.choose(move.to);
      return { undo };
    } catch (error) {
      return { undo, problem: say('setup.port-not-moved', { reason: reasonFor(error) }) };
    }
  }

  close(): Promise<void> {
    return this.thread.stop();
  }

  private hold(planId: string, held: Held): void {
    this.held.set(planId, held);
    for (const old of [...this.held.keys()].slice(0, -keptPreviews)) this.held.delete(old);
  }
}
