import { expect, test } from 'vitest';
import { useAction } from '../../renderer/kit/action.ts';

test('a double click runs once, and a press of another button waits its turn, also after a failure', async () => {
  const steps: string[] = [];
  const control = useAction(
    async (name: string) => {
      steps.push(`start ${name}`);
      await Promise.resolve();
      steps.push(`end ${name}`);
      if (name === 'disconnect') throw new Error('refused');
    },
    { inline: true },
  );
  const runs = ['disconnect', 'disconnect', 'restart', 'restart'].map((name) => control.run(name));
  await runs[0];
  expect(control.busy).toBe(true);
  await Promise.all(runs);
  expect(steps).toEqual(['start disconnect', 'end disconnect', 'start restart', 'end restart']);
  expect([control.busy, control.error]).toEqual([false, undefined]);

  await control.run('restart');
  expect(steps).toHaveLength(6);
});
