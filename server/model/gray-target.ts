/** The names and priorities of gray releases, so that one made in the console is the one that Nacos's API knows. */
import type { GrayTarget } from './config.ts';
import { Label, labelIn, type LabelRule } from './label-rule.ts';

/** Whom a gray release is for, as a person says it. */
export type Audience =
  | { readonly kind: 'ip' | 'client'; readonly values: readonly string[] }
  | { readonly kind: 'tag'; readonly tag: string }
  | { readonly kind: 'labels'; readonly name: string; readonly rule: LabelRule };

export const betaName = 'beta';
export const maxTagLength = 16;

const pickedName = 'picked';
const highestPriority = 2 ** 31 - 1;

export function tagGrayName(tag: string): string {
  return `tag_${tag}`;
}

/** The tag that a gray release was published under, if it was. */
export function tagOfGray(grayName: string | undefined): string | undefined {
  return grayName?.startsWith(tagGrayName('')) ? grayName.slice(tagGrayName('').length) : undefined;
}

export function grayTargetFor(audience: Audience): GrayTarget {
  switch (audience.kind) {
    case 'ip':
      return { name: betaName, priority: highestPriority, rule: labelIn(Label.ip, audience.values) };
    case 'tag':
      return {
        name: tagGrayName(audience.tag),
        priority: highestPriority - 1,
        rule: labelIn(Label.tag, [audience.tag]),
      };
    case 'client':
      return { name: pickedName, priority: highestPriority - 2, rule: labelIn(Label.id, audience.values) };
    case 'labels':
      return { name: audience.name, priority: highestPriority - 3, rule: audience.rule };
  }
}

export function audienceOf({ name, rule }: Pick<GrayTarget, 'name' | 'rule'>): Audience {
  const values = rule[0]?.values ?? [];
  const tag = tagOfGray(name);
  if (tag !== undefined) return { kind: 'tag', tag };
  if (name === betaName) return { kind: 'ip', values };
  return name === pickedName ? { kind: 'client', values } : { kind: 'labels', name, rule };
}
