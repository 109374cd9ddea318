import type { Finding, FixKind } from '../../server/model/messages/findings.ts';
import { valuesInWords } from '../../server/model/messages/message.ts';
import { api } from '../api/index.ts';
import { t as filesText } from '../files/messages.ts';
import { usePendingChange } from '../files/pending.ts';
import type { ChangeRequest } from '../files/types.ts';
import { confirmAction, toast } from '../kit/index.ts';
import { t } from './messages.ts';

export interface Remedy {
  readonly label: string;
  run(): unknown;
}

/** What a finding's button does, if it has one. */
export function remedyFor(finding: Finding): Remedy | undefined {
  const { kind, fix } = finding;
  const facts = valuesInWords(finding.facts);
  if (kind === 'failover-file') return fileChange('disable', { action: 'toggle', path: String(facts.path) });
  if (kind === 'failover-switch')
    return fileChange('turnOff', { action: 'switch', on: false, namespace: String(facts.namespace) });
  return fix && { label: t(`fix.${fix}`), run: () => fixOnServer(finding, fix) };
}

/** An SDK's files change only through the preview of Files, which can also undo it. */
function fileChange(verb: 'disable' | 'turnOff', request: ChangeRequest): Remedy {
  const label = filesText(verb);
  return { label, run: () => usePendingChange().confirm(filesText(`${verb}Title`), label, request) };
}

async function fixOnServer({ id, key }: Finding, fix: FixKind): Promise<void> {
  if (fix === 'stop-gray') {
    const action = t('fix.stop-gray');
    if (!(await confirmAction({ title: action, message: t('confirmStopGray', { ...key }), action, danger: true })))
      return;
  }
  await api.doctor.fix.mutate({ id });
  if (fix === 'copy') toast(t('done.copy', { ...key }));
}
