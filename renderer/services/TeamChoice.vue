<script setup lang="ts">
import { computed } from 'vue';
import { api } from '../api/index.ts';
import { UiSegmented, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import { servedSide, type ServiceDetail } from './rows.ts';

type Team = NonNullable<ServiceDetail['team']>;

const props = defineProps<{ service: ServiceDetail; team: Team }>();
const options = computed(() =>
  (['auto', 'mine', 'team', 'both'] as const).map((value) => ({ value, label: t(`choice.${value}`) })),
);
const choose = useAction((choice: Team['choice']) =>
  api.follow.chooseInstances.mutate({ key: props.service.key, choice, seen: props.team.choice }),
);
</script>

<template>
  <div class="toolbar">
    <UiSegmented
      :model-value="team.choice"
      :options="options"
      :label="t('choice.label')"
      @update:model-value="choose.run"
    />
    <span class="grow truncate muted small">{{ t(`served.${servedSide(service)}`) }}</span>
  </div>
</template>
