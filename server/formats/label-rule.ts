/** What a client is known by. Apps add labels of their own beside these. */
export const Label = {
  id: 'ClientId',
  ip: 'ClientIp',
  app: 'AppName',
  version: 'ClientVersion',
  tag: 'Vipserver-Tag',
} as const;

export type Labels = Readonly<Record<string, string>>;

export const operators = ['in', 'not-in'] as const;

export interface Condition {
  readonly label: string;
  readonly operator: (typeof operators)[number];
  readonly values: readonly string[];
}

/** Picks clients for a gray release or a fault: every condition must hold. */
export type LabelRule = readonly Condition[];

export function labelIn(label: string, values: readonly string[]): LabelRule {
  return [{ label, operator: 'in', values }];
}

/** A client without the label never matches, not even `not-in`. */
export function matchesRule(rule: LabelRule, labels: Labels): boolean {
  return rule.every(({ label, operator, values }) => {
    const value = Object.hasOwn(labels, label) ? labels[label] : undefined;
    return value !== undefined && values.includes(value) === (operator === 'in');
  });
}
