import type { Audience } from '../../server/model/gray-target.ts';
import { Label, operators, problemOf, takesList, type Condition } from '../../server/model/label-rule.ts';

/** What is typed for each kind of audience, so that switching kinds loses nothing. */
export interface AudienceForm {
  kind: Audience['kind'];
  clients: string[];
  ips: string;
  tag: string;
  name: string;
  conditions: { label: string; operator: Condition['operator']; values: string }[];
}

const split = (text: string): string[] =>
  text
    .split(/[,，]/)
    .map((value) => value.trim())
    .filter(Boolean);

export function blankCondition(): AudienceForm['conditions'][number] {
  return { label: Label.app, operator: operators[0], values: '' };
}

export function conditionFrom({ label, operator, values }: AudienceForm['conditions'][number]): Condition {
  return {
    label: label.trim(),
    operator,
    values: takesList(operator) ? split(values) : [values.trim()].filter(Boolean),
  };
}

export function formOf(audience: Audience | undefined): AudienceForm {
  const form: AudienceForm = {
    kind: audience?.kind ?? 'client',
    clients: [],
    ips: '',
    tag: '',
    name: 'canary',
    conditions: [blankCondition()],
  };
  switch (audience?.kind) {
    case undefined:
      return form;
    case 'client':
      return { ...form, clients: [...audience.values] };
    case 'ip':
      return { ...form, ips: audience.values.join(', ') };
    case 'tag':
      return { ...form, tag: audience.tag };
    case 'labels':
      return {
        ...form,
        name: audience.name,
        conditions: audience.rule.map((condition) => ({ ...condition, values: condition.values.join(', ') })),
      };
  }
}

/** Undefined until the form is complete. */
export function audienceFrom({ kind, clients, ips, tag, name, conditions }: AudienceForm): Audience | undefined {
  if (kind === 'tag') return tag.trim() ? { kind, tag: tag.trim() } : undefined;
  if (kind === 'labels') {
    const rule = conditions.map(conditionFrom);
    const complete = name.trim() && rule.every((each) => each.label && each.values.length > 0 && !problemOf(each));
    return complete ? { kind, name: name.trim(), rule } : undefined;
  }
  const values = kind === 'ip' ? ips.split(/\s+/).flatMap(split) : [...clients];
  return values.length > 0 ? { kind, values } : undefined;
}
