<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { computed } from 'vue';
import { sentenceOf, type Finding } from '../../server/model/messages/findings.ts';
import { valuesInWords } from '../../server/model/messages/message.ts';
import { api } from '../api/index.ts';
import { language } from '../i18n/index.ts';
import { UiButton, UiCopyButton, UiIconButton, useAction } from '../kit/index.ts';
import { toneIcons } from '../kit/tone-icons.ts';
import { linksOf } from './links.ts';
import { t } from './messages.ts';
import { remedyFor } from './remedies.ts';

const { finding } = defineProps<{ finding: Finding }>();
const emit = defineEmits<{ changed: [] }>();

const tones = { error: 'danger', warning: 'warn', note: 'accent' } as const;
const tone = computed(() => tones[finding.severity]);
const links = computed(() => linksOf(finding));

const remedy = computed(() => remedyFor(finding));
const fix = useAction(async () => {
  await remedy.value?.run();
  emit('changed');
});
const dismiss = useAction(async () => {
  await api.doctor.dismiss.mutate({ id: finding.id });
  emit('changed');
});
</script>

<template>
  <article class="finding" :data-tone="tone">
    <component
      :is="toneIcons[tone]"
      :size="15"
      class="icon"
      role="img"
      aria-hidden="false"
      :aria-label="t(finding.severity)"
    />
    <div class="grow">
      <p>{{ sentenceOf(finding, t, language) }}</p>
      <p v-if="links.length > 0" class="links row small">
        <RouterLink v-for="{ label, to } in links" :key="label" :to="to">{{ label }}</RouterLink>
      </p>
    </div>
    <UiCopyButton
      v-if="finding.kind === 'near-namespace-name'"
      :text="String(valuesInWords(finding.facts).nearNamespace)"
      :label="t('copyId')"
    />
    <UiButton v-if="remedy" small :busy="fix.busy" @click="fix.run()">{{ remedy.label }}</UiButton>
    <UiIconButton small :icon="X" :label="t('dismiss')" @click="dismiss.run()" />
  </article>
</template>

<style scoped>
.finding {
  display: flex;
  align-items: start;
  gap: 10px;
  overflow-wrap: anywhere;
}
.icon {
  margin-top: 2px;
  color: var(--tone);
}
.links {
  --gap: 12px;
  margin-top: 2px;
}
</style>
