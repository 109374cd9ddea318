/**
 * What the server tells a person is data: a code and its values. The console shows it in the reader's language,
 * and the command line, the log and wire replies in English.
 */
import { catalog } from './catalog.ts';
import { fillIn } from './fill-in.ts';
import type { Language, Wording } from './wording.ts';

export type MessageCode = keyof typeof catalog;

/** A nested message is translated too. Plain strings are for names, paths and quotations, never for our own words. */
export type MessageValue = string | number | Message;

export type MessageValues = Readonly<Record<string, MessageValue>>;

export interface Message {
  readonly code: MessageCode;
  readonly values?: MessageValues;
}

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;
type ValuesOf<Code extends MessageCode, Names extends string = Placeholders<(typeof catalog)[Code]['en']>> = [
  Names,
] extends [never]
  ? []
  : [values: Readonly<Record<Names, MessageValue>>];

/** The type checker requires exactly the values that the English wording names. */
export function say<Code extends MessageCode>(code: Code, ...[values]: ValuesOf<Code>): Message {
  return values ? { code, values } : { code };
}

/** For text that only a terminal or a protocol's client reads. Lint keeps it out of code that the console reaches. */
export function inEnglish(text: string): Message {
  return say('general.untranslated', { text });
}

/** The bundles for Node hold only English. */
export function wordsOf({ code, values = {} }: Message, language: Language = 'en'): string {
  const wording: Wording = catalog[code];
  const sentence = (language === 'en' && values.count === 1 ? wording.one : undefined) ?? wording[language];
  return fillIn(sentence, valuesInWords(values, language));
}

/** The same values, with each nested message replaced by its words. */
export function valuesInWords(values: MessageValues, language: Language = 'en'): Record<string, string | number> {
  const words = Object.entries(values).map(([name, value]): [string, string | number] => [
    name,
    typeof value === 'object' ? wordsOf(value, language) : value,
  ]);
  return Object.fromEntries(words);
}
