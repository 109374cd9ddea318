export type Language = 'en' | 'zh-CN';

/** One message in every language. `{name}` stands for a value. */
export interface Wording extends Readonly<Record<Language, string>> {
  /** The English wording where the value `count` is 1. */
  readonly one?: string;
}

/** The messages of one part of the server. Their codes start with its name, so that no two parts share one. */
export type Wordings<Part extends string> = Readonly<Record<`${Part}.${string}`, Wording>>;
