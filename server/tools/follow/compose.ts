/** The one rule for a followed config's text: my override, else the team's value as it was last heard. */
import { layOver, type KeyOverride } from '../../formats/key-overrides.ts';
import type { Message } from '../../model/messages/message.ts';
import type { ConfigRecording, Override, TeamConfig } from './model.ts';

export interface Composed {
  /** Null if there is no such config, and undefined if it is not known what to serve. */
  readonly text: string | null | undefined;
  readonly encryptedDataKey?: string;
  /** The team's text that the keys were laid over. While they misfit, it is an earlier one. */
  readonly base?: TeamConfig;
  readonly misfit?: Message;
}

export function activeKeys(override: Override | undefined): KeyOverride[] {
  return activeWhole(override) === undefined ? (override?.keys.filter(({ off }) => !off) ?? []) : [];
}

export function activeWhole(override: Override | undefined): string | undefined {
  return override?.whole?.off ? undefined : override?.whole?.content;
}

export function isActive(override: Override | undefined): boolean {
  return activeWhole(override) !== undefined || activeKeys(override).length > 0;
}

export function compose(
  recording: Pick<ConfigRecording, 'config' | 'fitted'> | undefined,
  override: Override | undefined,
): Composed {
  const whole = activeWhole(override);
  if (whole !== undefined) return { text: whole };
  if (!recording) return { text: undefined };
  const { config, fitted } = recording;
  const keys = activeKeys(override);
  if (!override?.type || keys.length === 0)
    return { text: config && config.content, encryptedDataKey: config?.encryptedDataKey };

  // After the team's delete my keys stand alone, or the app would take them from another of the team's configs.
  const laid = layOver(config?.content ?? '', override.type, keys);
  if (!laid.misfit) return { text: laid.text === '' ? null : laid.text, base: config ?? undefined };
  const held = fitted && layOver(fitted.content, override.type, keys);
  return held && !held.misfit
    ? { text: held.text, base: fitted, misfit: laid.misfit }
    : { text: undefined, misfit: laid.misfit };
}
