<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { computed } from 'vue';
import { UiBadge, UiIconButton, UiNotice } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { shownValue } from '../masking/mode.ts';
import { valueText, type Property, type Source } from './labels.ts';
import { t } from './messages.ts';

const props = defineProps<{
  property: Property;
  sources: ReadonlyMap<string, Source>;
  labelOf: (name: string) => string;
}>();
defineEmits<{ close: [] }>();

const definitions = computed(() =>
  [props.property.winner, ...props.property.shadowed].map((each) => ({
    ...each,
    from: props.sources.get(each.source),
  })),
);
</script>

<template>
  <section class="detail scroll stack" tabindex="0" :aria-label="t('why')">
    <header class="row">
      <h2 class="grow mono">{{ property.key }} <span class="muted">=</span> {{ valueText(property) }}</h2>
      <UiIconButton :icon="X" :label="t('close')" small @click="$emit('close')" />
    </header>
    <ol>
      <li v-for="({ source, key, value, line, from }, index) in definitions" :key="source">
        <span
          ><UiBadge :tone="index === 0 ? 'ok' : 'neutral'">{{ t(index === 0 ? 'winner' : 'shadowed') }}</UiBadge></span
        >
        <span :title="from?.path">
          <RouterLink
            v-if="from?.nacos"
            :to="from.path ? configLocation(from.nacos, 'files') : configLocation(from.nacos, undefined, line)"
            >{{ labelOf(source) }}</RouterLink
          >
          <template v-else>{{ labelOf(source) }}</template>
          <span class="place muted small">{{
            [from?.nacos && from.path && t(`origin.${from.nacos.origin}`), line && t('line', { line })]
              .filter(Boolean)
              .join(' · ')
          }}</span>
        </span>
        <span class="mono" :class="{ muted: index > 0 }"
          >{{ key === property.key ? '' : `${key} = ` }}{{ shownValue(key, value ?? '?') }}</span
        >
      </li>
    </ol>
    <UiNotice v-if="property.running?.state === 'different'" tone="danger">{{
      property.running.value === null
        ? t('runningLacks')
        : t('runningHas', {
            value: shownValue(property.secretBehind ?? property.key, property.running.value ?? ''),
            source: property.running.source ?? '',
          })
    }}</UiNotice>
    <UiNotice v-if="property.boundFrom" tone="warn">{{
      t('boundFrom', {
        ...property.boundFrom,
        value: shownValue(property.key, property.boundFrom.value ?? ''),
        source: labelOf(property.boundFrom.source),
      })
    }}</UiNotice>
    <UiNotice v-if="property.listReplacedBy" tone="warn">{{
      t('listReplaced', { source: labelOf(property.listReplacedBy) })
    }}</UiNotice>
  </section>
</template>

<style scoped>
.detail {
  --gap: 10px;
  flex: none;
  max-height: 45%;
  padding: 10px 12px 14px;
  border-top: 1px solid var(--border);
  background: var(--bg-subtle);
  overflow-wrap: anywhere;
  outline-offset: -2px;
}
ol {
  display: grid;
  grid-template-columns: max-content fit-content(45%) 1fr;
  gap: 6px 16px;
}
li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: baseline;
}
li .mono {
  white-space: pre-wrap;
}
.place {
  margin-left: 8px;
}
</style>
