<script setup lang="ts">
import { Play } from 'lucide-vue-next';
import { UiButton } from '../kit/index.ts';
import { t } from './messages.ts';
import ShopFront from './ShopFront.vue';
import { steps } from './story.ts';

defineProps<{ busy: boolean }>();
defineEmits<{ start: [] }>();
const samples = [
  { color: 'teal', discount: 0 },
  { color: 'crimson', discount: 20 },
  { color: 'blueviolet', discount: 0 },
];
const items = (): { name: string; price: number }[] => [
  { name: t('intro.coffee'), price: 3 },
  { name: t('intro.pastry'), price: 4 },
];
</script>

<template>
  <div class="intro scroll">
    <div class="street" aria-hidden="true">
      <div v-for="(sample, index) in samples" :key="index">
        <ShopFront :shop="{ ...sample, banner: t(sample.discount ? 'intro.sale' : 'intro.open'), items: items() }" />
      </div>
    </div>
    <h2>{{ t('intro.title') }}</h2>
    <p class="lead muted">{{ t('intro.text') }}</p>
    <UiButton class="start" variant="primary" :icon="Play" :busy="busy" @click="$emit('start')">{{
      t('start')
    }}</UiButton>
    <ol>
      <li v-for="(step, index) in steps" :key="step">
        <span class="muted numeric">{{ index + 1 }}</span> {{ t(`story.${step}`) }}
      </li>
    </ol>
    <p class="muted">{{ t('intro.safe') }}</p>
  </div>
</template>

<style scoped>
.intro {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: safe center;
  gap: 14px;
  padding: 32px;
  background: radial-gradient(60% 55% at 50% 22%, var(--accent-soft), transparent);
  text-align: center;
}
.street {
  display: flex;
  align-items: end;
  gap: 20px;
  margin-bottom: 24px;
  text-align: start;
}
.street > * {
  width: 14.5em;
  overflow: hidden;
  border-radius: 0.8em;
  background: var(--bg-raised);
  box-shadow: var(--shadow);
}
.street > :nth-child(2) {
  font-size: 16px;
}
h2 {
  font-size: 32px;
  font-weight: 650;
  letter-spacing: -0.025em;
  line-height: 1.2;
}
.lead {
  max-width: 560px;
  font-size: 16px;
  text-wrap: balance;
}
.intro .start {
  height: 40px;
  margin: 8px 0 18px;
  padding: 0 20px;
  border-radius: 9px;
  font-size: 15px;
}
ol {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 6px;
}
li {
  padding: 3px 11px;
  border: 1px solid var(--border);
  border-radius: 14px;
}
</style>
