import type { Note, NoteCode } from '../../model/messages/explain-notes.ts';

const levels = ['error', 'warning', 'info'] as const;

/** Collects each note once: a start reads some files twice. */
export class Notes {
  private readonly byText = new Map<string, Note>();

  add(level: Note['level'], code: NoteCode, facts: Note['facts'] = {}): void {
    this.byText.set(JSON.stringify([code, facts]), { level, code, facts });
  }

  /** The gravest first. */
  list(): Note[] {
    return [...this.byText.values()].sort((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level));
  }
}

/** Something that stops the app, not Explain. */
export class StartFailure extends Error {}
