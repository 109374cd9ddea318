import { say } from '../../../model/messages/message.ts';
import { StartFailure } from '../notes.ts';
import type { Environment } from './environment.ts';

const maxExpressionLength = 1000;

export interface Profiles {
  readonly active: readonly string[];
  /** The active ones or, if there are none, the default ones. */
  readonly accepted: readonly string[];
}

/** Included profiles come first, and each profile is followed by the members of its group. */
export function profilesOf(environment: Environment): Profiles {
  const expand = (names: string[]): string[] => withGroups(names, environment, false);
  const included = environment.sources.flatMap((source) => environment.bindList('spring.profiles.include', source));
  const active = expand([...included, ...environment.bindList('spring.profiles.active')]);
  const defaults = environment.bindList('spring.profiles.default');
  return { active, accepted: active.length > 0 ? active : expand(defaults.length > 0 ? defaults : ['default']) };
}

export function withGroups(names: readonly string[], environment: Environment, membersFirst: boolean): string[] {
  const seen = new Set<string>();
  const expand = (name: string): string[] => {
    if (seen.has(name)) return [];
    seen.add(name);
    const members = environment.bindList(`spring.profiles.group.${name}`).flatMap(expand);
    return membersFirst ? [...members, name] : [name, ...members];
  };
  return names.flatMap(expand);
}

/** Evaluates an expression such as `dev & !(eu | us)`. */
export function matchesProfiles(expression: string, profiles: readonly string[]): boolean {
  const malformed = (): StartFailure => new StartFailure(say('explain.bad-profile-expression', { expression }));
  if (expression.length > maxExpressionLength) throw malformed();
  const tokens = (expression.match(/[()&|!]|[^()&|!]+/g) ?? []).map((token) => token.trim()).filter(Boolean);

  function operand(): boolean {
    const token = tokens.shift();
    if (token === undefined || '&|)'.includes(token)) throw malformed();
    if (token === '!') return !operand();
    return token === '(' ? sequence() : profiles.includes(token);
  }
  function sequence(): boolean {
    const values = [operand()];
    const operator = tokens[0];
    for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
      if (token !== operator || !'&|'.includes(token)) throw malformed();
      values.push(operand());
    }
    return operator === '&' ? values.every(Boolean) : values.some(Boolean);
  }
  return sequence();
}
