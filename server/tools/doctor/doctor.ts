import { setTimeout as sleep, setImmediate as yieldTurn } from 'node:timers/promises';
import type { Client } from '../../core/clients/client.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { severities, type Finding } from '../../model/messages/findings.ts';
import { say, wordsOf } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { idOf, type Check, type Examination, type Symptom } from './check.ts';
import { activeFaults } from './checks/active-faults.ts';
import { activeSwitches } from './checks/active-switches.ts';
import { byteOrderMarks } from './checks/byte-order-marks.ts';
import { failedLookups } from './checks/failed-lookups.ts';
import { failoverOverrides } from './checks/failover-overrides.ts';
import { following } from './checks/following.ts';
import { heldOnGray } from './checks/held-on-gray.ts';
import { neverCaughtUp } from './checks/never-caught-up.ts';
import { neverListened } from './checks/never-listened.ts';
import { refetchLoops } from './checks/refetch-loops.ts';
import { refusedPeers } from './checks/refused-peers.ts';
import { refusedRequests } from './checks/refused-requests.ts';
import { registeredWithoutConfig } from './checks/registered-without-config.ts';
import { serverState } from './checks/server-state.ts';
import { unparsableContent } from './checks/unparsable-content.ts';
import { NearMatches } from './near-matches.ts';
import { SyntaxErrors } from './syntax-errors.ts';

/** Findings of one severity keep this order. */
const checks: readonly Check[] = [
  serverState,
  activeFaults,
  activeSwitches,
  following,
  failoverOverrides,
  failedLookups,
  refusedRequests,
  refusedPeers,
  neverCaughtUp,
  refetchLoops,
  unparsableContent,
  byteOrderMarks,
  registeredWithoutConfig,
  neverListened,
  heldOnGray,
];

const maxFindings = 100;
/** Enough for a few changed configs; a whole store is not waited for. */
const parsingGraceMs = 200;

export interface Report {
  /** The gravest first. */
  readonly findings: Finding[];
  /** Findings past the limit. */
  readonly omitted: number;
  readonly dismissed: number;
  /** False while configs are still being parsed in the background. */
  readonly complete: boolean;
}

interface Case {
  readonly symptom: Symptom;
  readonly clients: Set<Client>;
}

/** Says what is wrong. It works only when asked, so a server that nobody examines pays nothing. */
export class Doctor implements Tool {
  private readonly nearMatches: NearMatches;
  private readonly syntaxErrors: SyntaxErrors;
  /** Logged once each, since the console examines every second. */
  private readonly failing = new Set<Check>();
  private readonly dismissed = new Set<string>();

  constructor(private readonly host: ToolHost) {
    this.nearMatches = new NearMatches(host.core);
    this.syntaxErrors = new SyntaxErrors(host.core);
  }

  /** With `wait`, the report is complete, however long the parsing takes. */
  async examine({ wait = false } = {}): Promise<Report> {
    const parsed = this.syntaxErrors.refresh().then(() => true);
    const complete = await (wait ? parsed : Promise.race([parsed, sleep(parsingGraceMs, false, { ref: false })]));
    const cases = await this.findCases();
    // Forget the dismissal of a problem that has gone, so that it is shown again if it returns.
    for (const id of this.dismissed) if (complete && !cases.has(id)) this.dismissed.delete(id);
    const rank = ({ symptom }: Case): number => severities.indexOf(symptom.severity);
    const shown = [...cases].filter(([id]) => !this.dismissed.has(id)).sort(([, a], [, b]) => rank(a) - rank(b));
    return {
      findings: shown.slice(0, maxFindings).map(([id, found]) => toFinding(id, found)),
      omitted: Math.max(0, shown.length - maxFindings),
      dismissed: cases.size - shown.length,
      complete,
    };
  }

  /** Runs the checks again first, so that a fix is applied only while its problem still exists. */
  async fix(id: string): Promise<void> {
    const fix = (await this.findCases()).get(id)?.symptom.fix;
    if (!fix) throw new ConfdeskError('not-found', say('doctor.finding-gone'));
    await fix.apply();
  }

  dismiss(id: string): void {
    this.dismissed.add(id);
  }

  showDismissed(): void {
    this.dismissed.clear();
  }

  async close(): Promise<void> {
    this.nearMatches.close();
    await this.syntaxErrors.close();
  }

  private async findCases(): Promise<Map<string, Case>> {
    const { host, nearMatches, syntaxErrors } = this;
    const { core } = host;
    const examination: Examination = {
      ...host,
      now: core.now(),
      // Confdesk's own commands read configs too, but are nobody's app.
      clients: core.clients.list().filter(({ identity }) => identity.app !== 'confdesk'),
      nearMatches,
      syntaxErrors,
    };
    const cases = new Map<string, Case>();
    for (const check of checks) {
      await inSlices(await this.symptomsFrom(check, examination), (symptom) => {
        const id = idOf(symptom);
        const found = cases.get(id) ?? { symptom, clients: new Set() };
        if (symptom.client) found.clients.add(symptom.client);
        cases.set(id, found);
      });
      await yieldTurn();
    }
    return cases;
  }

  /** A check that cannot run is a finding itself, and the others go on. */
  private async symptomsFrom(check: Check, examination: Examination): Promise<Symptom[]> {
    const symptoms: Symptom[] = [];
    try {
      await inSlices(await check(examination), (symptom) => void symptoms.push(symptom));
      this.failing.delete(check);
    } catch (error) {
      const isExplained = error instanceof ConfdeskError;
      if (!isExplained && !this.failing.has(check))
        this.host.core.log('One of the doctor’s checks could not run.', error);
      this.failing.add(check);
      const problem = reasonFor(error);
      symptoms.push({ kind: 'check-failed', severity: 'warning', about: wordsOf(problem), facts: { problem } });
    }
    return symptoms;
  }
}

function toFinding(id: string, { symptom: { kind, severity, facts = {}, key, client, fix }, clients }: Case): Finding {
  const who = client && { id: client.id, nickname: client.nickname, others: clients.size - 1 };
  return { id, kind, severity, facts, key, client: who, fix: fix?.kind };
}
