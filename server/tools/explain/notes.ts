import type { Note, NoteCode } from '../../model/messages/explain-notes.ts';
import { wordsOf, type Message } from '../../model/messages/message.ts';

const levels = ['error', 'warning', 'info'] as const;

/** Collects each note once: simulating an app's start reads some files twice. */
export class Notes {
  private readonly byText = new Map<string, Note>();

  add(level: Note['level'], code: NoteCode, facts: Note['facts'] = {}): void {
    this.byText.set(JSON.stringify([code, facts]), { level, code, facts });
  }

  has(code: NoteCode): boolean {
    return [...this.byText.values()].some((note) => note.code === code);
  }

  /** For notes that a client's record has proved wrong. */
  forget(isWrong: (note: Note) => boolean): void {
    for (const [id, note] of this.byText) if (isWrong(note)) this.byText.delete(id);
  }

  hasAbout(code: NoteCode, key: string): boolean {
    return [...this.byText.values()].some((note) => note.code === code && note.facts.key === key);
  }

  /** The gravest first. */
  list(): Note[] {
    return [...this.byText.values()].sort((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level));
  }
}

/** Why the explained app would fail to start. Explain reports it as a note, and does not fail itself. */
export class StartFailure extends Error {
  constructor(readonly reason: Message) {
    super(wordsOf(reason));
  }
}
