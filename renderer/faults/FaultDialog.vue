<script setup lang="ts">
import { computed, ref } from 'vue';
import type { FaultEffect } from '../../server/core/faults/faults.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { api } from '../api/index.ts';
import { toast, UiDialog, UiField, UiInput, UiNotice, UiSegmented, UiSelect, useAction } from '../kit/index.ts';
import { describeEffect } from './describe.ts';
import { t } from './messages.ts';

/** With `client`, the fault starts out aimed at that one. */
const props = defineProps<{
  client?: { id: string; nickname: string; app: string; ip: string; protocol: string; simulatedId?: string };
}>();
const emit = defineEmits<{ close: [] }>();

const kinds = ['delay', 'status', 'drop-pushes', 'reset', 'block-grpc'] as const;
const statuses = [403, 409, 500] as const;
const kind = ref<FaultEffect['kind']>('delay');
const ms = ref(2000);
const status = ref<(typeof statuses)[number]>(500);
const scope = ref<'all' | 'id' | 'app' | 'ip'>(props.client ? 'id' : 'all');
const values = ref({ id: props.client?.id ?? '', app: props.client?.app ?? '', ip: props.client?.ip ?? '' });

const scopes = computed(() => [
  ...(props.client ? [{ value: 'id' as const, label: props.client.nickname }] : []),
  { value: 'all' as const, label: t('everyone') },
  { value: 'app' as const, label: t('oneApp') },
  { value: 'ip' as const, label: t('oneIp') },
]);
const endsAtReconnect = computed(
  () =>
    scope.value === 'id' &&
    props.client?.protocol === 'nacos-grpc' &&
    !props.client.simulatedId &&
    ['reset', 'block-grpc'].includes(kind.value),
);

function chosenEffect(): FaultEffect {
  if (kind.value === 'delay') return { kind: 'delay', ms: ms.value };
  return kind.value === 'status' ? { kind: 'status', status: status.value } : { kind: kind.value };
}

const inject = useAction(
  async () => {
    const effect = chosenEffect();
    const target = scope.value === 'all' ? [] : labelIn(Label[scope.value], [values.value[scope.value].trim()]);
    const { id } = await api.faults.add.mutate({ effect, target });
    toast(t('injected', { effect: describeEffect(effect) }), { undo: () => api.faults.remove.mutate({ id }) });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="t('inject')"
    :action="t('injectAction')"
    :busy="inject.busy"
    :error="inject.error"
    @update:open="emit('close')"
    @submit="inject.run()"
  >
    <UiField :label="t('effect')" :hint="t(`about.${kind}`)">
      <UiSelect v-model="kind" class="grow" :options="kinds.map((value) => ({ value, label: t(`kind.${value}`) }))" />
    </UiField>
    <UiField v-if="kind === 'delay'" :label="t('delayMs')">
      <UiInput v-model="ms" type="number" min="1" max="600000" required />
    </UiField>
    <div v-if="kind === 'status'" class="row">
      <UiSegmented
        v-model="status"
        :label="t('status')"
        :options="statuses.map((value) => ({ value, label: String(value) }))"
      />
    </div>
    <UiField :label="t('target')"><UiSelect v-model="scope" class="grow" :options="scopes" /></UiField>
    <UiField v-if="scope === 'app' || scope === 'ip'" :label="t(scope === 'app' ? 'appName' : 'ip')">
      <UiInput v-model="values[scope]" mono required />
    </UiField>
    <UiNotice v-if="endsAtReconnect" tone="warn">{{ t('reconnects') }}</UiNotice>
  </UiDialog>
</template>
