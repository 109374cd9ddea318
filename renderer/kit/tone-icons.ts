import { CircleCheck, CircleDashed, CircleX, Info, TriangleAlert } from 'lucide-vue-next';
import type { Component } from 'vue';
import type { Tone } from './types.ts';

/** Each tone has its own shape, so that colour never carries meaning alone. */
export const toneIcons: Record<Tone, Component> = {
  neutral: CircleDashed,
  accent: Info,
  ok: CircleCheck,
  warn: TriangleAlert,
  danger: CircleX,
};
