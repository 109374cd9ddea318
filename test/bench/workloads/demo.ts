import { beats, demoDataId } from '../../../server/tools/demo/model.ts';
import { eventually } from '../../compat/support/eventually.ts';
import { atTwoSizes, expectEqual } from '../two-sizes.ts';

export default atTwoSizes({
  order: 134,
  sizes: [20, 200],
  steps: {
    start: 'Demo, console API: start, before {size} guests join',
    play: 'Demo, console API: play every step without a pause, with {size} guests',
    stage: 'Demo, console API: draw the stage after 50 more publishes, with {size} guests',
    reset: 'Demo, console API: reset, with {size} guests',
  },
  async run({ api, size, time }) {
    await time('start', () => api.demo.start.mutate({ language: 'zh-CN' }));
    const { namespace, content } = (await api.demo.stage.query())!;
    await api.simulator.start.mutate({ count: size, namespace, keys: [{ dataId: demoDataId }], snapshots: false });
    await eventually(async () => expectEqual('Listeners', (await api.simulator.summary.query()).listening, size + 3));
    await time('play', async () => {
      for (const from of beats) await api.demo.next.mutate({ from });
    });
    for (let turn = 0; turn < 50; turn++) await api.demo.publish.mutate({ content: `${content}turn: ${turn}\n` });
    const stage = await time('stage', () => api.demo.stage.query());
    expectEqual('Clients on stage', stage!.cards.length + stage!.unseenGuests, size + 3);
    await time('reset', () => api.demo.reset.mutate());
  },
});
