<script setup lang="ts">
import { LoaderCircle } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import type { FindingKind } from '../../server/model/messages/findings.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiLive, UiSection, UiStatus, useAction } from '../kit/index.ts';
import FindingRow from './FindingRow.vue';
import { t } from './messages.ts';

const FIRST_SHOWN = 6;
/** Overview says these at its top. */
const saidAbove: FindingKind[] = ['ports-stopped', 'ports-failed', 'read-only'];

// Not on `clients`, which every request marks. Several findings ripen with time alone, so there is a timer anyway.
const report = useLive(['faults', 'settings', 'switches', 'files'], () => api.doctor.examine.query(), {
  everyMs: 1000,
});
const findings = computed(() => report.data?.findings.filter(({ kind }) => !saidAbove.includes(kind)) ?? []);
const expanded = ref(false);
const showDismissed = useAction(async () => {
  await api.doctor.showDismissed.mutate();
  await report.reload();
});
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <template #actions>
      <UiButton v-if="report.data?.dismissed" variant="ghost" small @click="showDismissed.run()">{{
        t('showDismissed', { count: report.data.dismissed })
      }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="report">
      <FindingRow
        v-for="finding in expanded ? findings : findings.slice(0, FIRST_SHOWN)"
        :key="finding.id"
        :finding="finding"
        @changed="report.reload()"
      />
      <div v-if="findings.length === 0" class="row">
        <UiStatus v-if="data.complete" tone="ok">{{ t('healthy') }}</UiStatus>
        <UiStatus v-else tone="neutral" :icon="LoaderCircle">{{ t('parsing') }}</UiStatus>
      </div>
      <div v-else-if="!expanded && findings.length > FIRST_SHOWN">
        <UiButton small @click="expanded = true">{{ t('showAll', { count: findings.length - FIRST_SHOWN }) }}</UiButton>
      </div>
      <p v-else-if="data.omitted > 0" class="muted">{{ t('omitted', { count: data.omitted }) }}</p>
    </UiLive>
  </UiSection>
</template>
