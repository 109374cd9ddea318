import { withoutMark } from '../../../formats/byte-order-mark.ts';
import { keyOf } from '../../../model/config-key.ts';
import { grayNameOf } from '../../../model/config.ts';
import { doctorAuthor, type Examination, type Symptom } from '../check.ts';

/** A properties release starts with a byte-order mark, as Notepad saves it, so apps do not find its first key. */
export function* byteOrderMarks({ core, syntaxErrors }: Examination): Iterable<Symptom> {
  for (const { config, release, markBreaksKey } of syntaxErrors.list()) {
    if (!markBreaksKey) continue;
    const key = keyOf(config);
    const gray = config.grays.find(({ name }) => name === grayNameOf(release));
    const apply = (): Promise<unknown> => {
      const content = withoutMark(core.configs.text(release));
      return core.configs.publish({ ...key, content, gray, expectedMd5: release.md5 }, doctorAuthor);
    };
    yield {
      kind: gray ? 'byte-order-mark-gray' : 'byte-order-mark',
      severity: 'error',
      key,
      about: `${gray?.name ?? ''} ${release.md5}`,
      facts: gray && { gray: gray.name },
      fix: config.upstream ? undefined : { kind: 'remove-mark', apply },
    };
  }
}
