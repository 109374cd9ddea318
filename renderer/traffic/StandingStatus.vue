<script setup lang="ts">
import { CircleHelp } from 'lucide-vue-next';
import type { Standing, Verdict } from '../../server/tools/inspect/standing.ts';
import { UiStatus, type Tone } from '../kit/index.ts';
import { describeHoldup } from './describe.ts';
import { t } from './messages.ts';

defineProps<{ of: Verdict }>();

const tones: Record<Standing, Tone> = {
  current: 'ok',
  behind: 'warn',
  unknown: 'warn',
  outdated: 'warn',
  read: 'neutral',
  missing: 'neutral',
};
</script>

<template>
  <UiStatus :tone="tones[of.standing]" :icon="of.standing === 'unknown' ? CircleHelp : undefined">{{
    t(`standing.${of.standing}`)
  }}</UiStatus>
  <span v-if="of.holdup" class="holdup truncate muted" :title="describeHoldup(of.holdup)">{{
    describeHoldup(of.holdup)
  }}</span>
</template>

<style scoped>
.holdup {
  flex-shrink: 100;
}
</style>
