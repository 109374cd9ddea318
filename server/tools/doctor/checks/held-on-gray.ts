import { grayNameOf } from '../../../model/config.ts';
import { releaseDue } from '../../inspect/standing.ts';
import { doctorAuthor, type Examination, type Symptom } from '../check.ts';

/** A listener gets a gray release, which is easy to forget and hides every formal publish. */
export function* heldOnGray({ core, clients }: Examination): Iterable<Symptom> {
  for (const client of clients) {
    for (const holding of client.holdings.values()) {
      const release = holding.listening ? releaseDue(core, holding) : undefined;
      const gray = grayNameOf(release);
      if (!release || gray === undefined) continue;
      const { key, keyId } = holding;
      const hidesPublish = (core.configs.byKeyId(keyId)?.formal?.ordinal ?? 0) > release.ordinal;
      yield {
        kind: 'gray',
        severity: hidesPublish ? 'warning' : 'note',
        key,
        client,
        // With the MD5, so that the fix stops only the content that the finding was about.
        about: `${gray} ${release.md5}`,
        facts: { gray },
        fix: {
          kind: 'stop-gray',
          apply: () => core.configs.edit(doctorAuthor, (editor) => editor.stopGray(key, gray)),
        },
      };
    }
  }
}
