<script setup lang="ts">
import { Pause, Play, Plug, RefreshCw, RotateCcw, Skull, Trash2, Unplug } from 'lucide-vue-next';
import type { Control } from '../../server/tools/simulator/plan.ts';
import { api } from '../api/index.ts';
import { UiButton, UiIconButton, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import type { Detail } from './views.ts';

const props = defineProps<{ client: Detail }>();
const act = useAction((control: Control) => api.simulator.control.mutate({ ids: [props.client.id], control }));
const remove = useAction(() => api.simulator.remove.mutate({ ids: [props.client.id] }));
</script>

<template>
  <div class="controls row" role="group" :aria-label="t('controls')">
    <UiButton
      small
      :icon="client.state === 'paused' ? Play : Pause"
      :disabled="client.state === 'killed'"
      @click="act.run(client.state === 'paused' ? 'resume' : 'pause')"
    >
      {{ t(client.state === 'paused' ? 'control.resume' : 'control.pause') }}
    </UiButton>
    <UiButton
      small
      :icon="client.unplugged ? Plug : Unplug"
      @click="act.run(client.unplugged ? 'reconnect' : 'disconnect')"
    >
      {{ t(client.unplugged ? 'control.reconnect' : 'control.disconnect') }}
    </UiButton>
    <UiButton small :icon="RotateCcw" @click="act.run('restart')">{{ t('control.restart') }}</UiButton>
    <UiButton small :icon="Skull" :disabled="client.state === 'killed'" @click="act.run('kill')">
      {{ t('control.kill') }}
    </UiButton>
    <UiButton
      small
      :icon="RefreshCw"
      :title="t('checkNowHint')"
      :disabled="client.state === 'killed' || client.state === 'paused'"
      @click="act.run('check-now')"
    >
      {{ t('control.check-now') }}
    </UiButton>
    <UiIconButton small :icon="Trash2" :label="t('remove')" @click="remove.run()" />
  </div>
</template>

<style scoped>
.controls {
  flex-wrap: wrap;
  gap: 6px;
}
</style>
