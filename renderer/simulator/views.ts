import { CirclePause, CirclePlay, Skull, Unplug } from 'lucide-vue-next';
import type { Component } from 'vue';
import type { ValueSource } from '../../server/client/config/model.ts';
import type { ClientState } from '../../server/tools/simulator/plan.ts';
import type { Outputs } from '../../server/console/router.ts';
import type { Tone } from '../kit/index.ts';

export type Detail = NonNullable<Outputs['simulator']['detail']>;
export type Row = Outputs['simulator']['list']['rows'][number];

export const stateLooks: Record<ClientState, { tone: Tone; icon: Component }> = {
  running: { tone: 'ok', icon: CirclePlay },
  disconnected: { tone: 'warn', icon: Unplug },
  paused: { tone: 'accent', icon: CirclePause },
  killed: { tone: 'neutral', icon: Skull },
};

export const sourceTones: Record<ValueSource, Tone> = {
  server: 'ok',
  snapshot: 'warn',
  failover: 'danger',
  none: 'neutral',
};
