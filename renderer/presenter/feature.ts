import { Eye, EyeOff } from 'lucide-vue-next';
import type { Feature } from '../feature.ts';
import { usePresenter } from '../masking/mode.ts';
import { t } from './messages.ts';
import PresenterStatus from './PresenterStatus.vue';

export default {
  commands() {
    const presenter = usePresenter();
    const { on } = presenter;
    return [{ title: t(on ? 'turnOff' : 'turnOn'), icon: on ? Eye : EyeOff, run: () => (presenter.on = !on) }];
  },
  statusBar: [{ order: 50, component: PresenterStatus }],
  settings: [{ order: 5, component: () => import('./PresenterSection.vue') }],
} satisfies Feature;
