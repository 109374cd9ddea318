/** The texts at hand for one config: the server's, and each file's by its path. */
import { api } from '../api/index.ts';
import type { Choice } from '../kit/index.ts';
import { t } from './messages.ts';
import type { ConfigDetail, FileView } from './types.ts';

export const serverValue = 'server';

export const placeLabel = ({ apps, readers, serverAddr, label }: ConfigDetail['targets'][number]): string =>
  [apps.join(', ') || readers || t('noReader'), serverAddr, label].filter(Boolean).join(' · ');

export const fileLabel = ({ kind, disabled }: FileView): string => (disabled ? t('disabledFile') : t(`kind.${kind}`));

export const isText = ({ md5, problems }: FileView): boolean =>
  md5 !== null && !problems.some(({ code }) => code === 'binary');

export function valueChoices({ server, places }: ConfigDetail): Choice<string>[] {
  const files = places.flatMap((place) =>
    place.files
      .filter(isText)
      .map((view) => ({ value: view.path, label: `${fileLabel(view)} · ${placeLabel(place)}` })),
  );
  return server ? [{ value: serverValue, label: t('serverValue') }, ...files] : files;
}

export interface LoadedValue {
  readonly text: string;
  readonly dataKey: string;
  /** For a file: its fingerprint, by its path. */
  readonly seen?: Record<string, string>;
}

export async function loadValue({ server }: ConfigDetail, value: string): Promise<LoadedValue> {
  if (value !== serverValue) return api.files.text.query({ path: value });
  return { text: server?.content ?? '', dataKey: server?.dataKey ?? '' };
}
