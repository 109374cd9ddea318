import { linter, lintGutter, lintKeymap } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import type { Problem } from '../../../server/formats/problems.ts';
import type { ConfigType } from '../../../server/model/config-type.ts';
import { describeMessage } from '../../api/failure.ts';
import { analyst } from './analysis.ts';

/** Marks problems at their lines as the text changes. `report` gets undefined if the check could not run. */
export function checking(type: ConfigType, report: (problems: Problem[] | undefined) => void): Extension {
  let running: Promise<unknown> = Promise.resolve();
  const check = linter(
    async (view) => {
      const { doc } = view.state;
      // Texts that were typed over while a slow check ran are not worth their turn.
      const checked = running.then(() =>
        view.state.doc === doc ? analyst.ask('validate', doc.toString(), type).catch(() => undefined) : undefined,
      );
      running = checked;
      const problems = await checked;
      if (view.state.doc === doc) report(problems);
      return (problems ?? [])
        .filter(({ code }) => code !== 'too-large')
        .map((problem) => ({
          from: problem.from,
          to: problem.to,
          severity: problem.severity,
          message: describeMessage(problem.reason),
        }));
    },
    { delay: 200 },
  );
  return [check, lintGutter(), keymap.of(lintKeymap.filter(({ key }) => key === 'F8'))];
}
