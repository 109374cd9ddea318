import { language } from './index.ts';

const formats = new Map<string, unknown>();

/** Intl formatters are slow to make, and tables call these for every cell. */
function formatter<Format>(name: string, create: (language: string) => Format): Format {
  const key = `${language.value} ${name}`;
  if (!formats.has(key)) formats.set(key, create(language.value));
  return formats.get(key) as Format;
}

export function formatNumber(value: number, maximumFractionDigits = 0): string {
  return formatter(
    `number ${maximumFractionDigits}`,
    (lang) => new Intl.NumberFormat(lang, { maximumFractionDigits }),
  ).format(value);
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB'] as const;
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${formatNumber(bytes / 1024 ** power, 1)} ${units[power] ?? ''}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${formatNumber(ms, ms < 10 ? 1 : 0)} ms`;
  if (ms < 120_000) return `${formatNumber(ms / 1000, 1)} s`;
  return ms < 7_200_000 ? `${formatNumber(ms / 60_000)} min` : `${formatNumber(ms / 3_600_000, 1)} h`;
}

export function formatDateTime(atMs: number): string {
  return formatter(
    'date',
    (lang) => new Intl.DateTimeFormat(lang, { dateStyle: 'medium', timeStyle: 'medium' }),
  ).format(atMs);
}

/** The time of day to the millisecond, for logs. */
export function formatClock(atMs: number): string {
  const options = {
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    fractionalSecondDigits: 3,
    hourCycle: 'h23',
  } as const;
  return formatter('clock', (lang) => new Intl.DateTimeFormat(lang, options)).format(atMs);
}

const SECONDS_PER = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export function formatRelative(atMs: number, nowMs: number): string {
  const seconds = (atMs - nowMs) / 1000;
  const [unit, size] = SECONDS_PER.find(([, size]) => Math.abs(seconds) >= size) ?? ['second', 1];
  const format = formatter(
    'relative',
    (lang) => new Intl.RelativeTimeFormat(lang, { numeric: 'auto', style: 'narrow' }),
  );
  return format.format(Math.trunc(seconds / size), unit);
}
