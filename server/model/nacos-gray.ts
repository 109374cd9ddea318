/** The two kinds of gray release that Nacos's tables can hold. Other rules there come from plug-ins. */
import type { GrayTarget } from './config.ts';
import { grayTargetFor } from './gray-target.ts';

export interface NacosGrayRule {
  readonly type: 'beta' | 'tag';
  readonly version: string;
  /** The addresses with commas between them, or the tag. */
  readonly expr: string;
  readonly priority: number;
}

export function betaFor(ips: string): GrayTarget {
  return grayTargetFor({ kind: 'ip', values: ips.split(',').flatMap((ip) => ip.trim() || []) });
}

/** From the JSON in a `gray_rule` column. */
export function parseNacosGray(json: string): GrayTarget | undefined {
  try {
    const { type, expr } = JSON.parse(json) as { type?: unknown; expr?: unknown };
    if (typeof expr !== 'string') return undefined;
    return type === 'beta' ? betaFor(expr) : type === 'tag' ? grayTargetFor({ kind: 'tag', tag: expr }) : undefined;
  } catch {
    return undefined;
  }
}

export function isSameTarget(a: GrayTarget, b: GrayTarget): boolean {
  const describe = ({ name, priority, rule }: GrayTarget): string =>
    JSON.stringify([name, priority, rule.map(({ label, operator, values }) => [label, operator, values])]);
  return describe(a) === describe(b);
}

/** Undefined unless Nacos would read the rule back as this very target. */
export function nacosRuleOf(target: GrayTarget): NacosGrayRule | undefined {
  const type = target.name === 'beta' ? 'beta' : 'tag';
  const rule = {
    type,
    version: '1.0.0',
    expr: target.rule[0]?.values.join() ?? '',
    priority: target.priority,
  } as const;
  const readBack = parseNacosGray(JSON.stringify(rule));
  return readBack && isSameTarget(readBack, target) ? rule : undefined;
}
