<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { keyId } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiCopyButton, UiFacts, UiLive } from '../kit/index.ts';
import { describeNote, describePlace, shortMd5 } from '../traffic/describe.ts';
import { t } from './messages.ts';
import PollCountdown from './PollCountdown.vue';

const props = defineProps<{ id: string; exchangeId: number }>();
const live = useLive(['clients'], (query) => api.clients.exchange.query(query), { args: () => ({ ...props }) });
// A busy client's log moves on faster than anyone can read.
const exchange = shallowRef(live.data);
watch(
  () => live.data,
  (latest) => (exchange.value = latest ?? exchange.value),
);

const changed = computed(() => new Set(exchange.value?.changed?.map(keyId)));
const facts = computed(() => {
  const { operation, status, key, md5, tag, gray, note } = exchange.value ?? {};
  return [
    { label: t('request'), value: operation, mono: true },
    { label: t('status'), value: status },
    { label: t('config'), value: key && `${describePlace(key)} / ${key.dataId}` },
    { label: 'MD5', value: md5 || undefined, mono: true },
    { label: t('tag'), value: tag },
    { label: t('grayRelease'), value: gray },
    { label: t('note'), value: describeNote(note) },
  ];
});
</script>

<template>
  <UiLive :of="live">
    <div v-if="exchange" class="stack scroll padded" tabindex="0" role="group" :aria-label="t('request')">
      <PollCountdown
        v-if="exchange.outcome === 'pending' && exchange.heldUntil"
        :since="exchange.at"
        :until="exchange.heldUntil"
      />
      <UiFacts :facts="facts" />
      <div v-if="exchange.listened">
        <h3>
          {{
            t(exchange.listened.length === exchange.listenedCount ? 'listened' : 'listenedCut', {
              count: exchange.listenedCount,
              shown: exchange.listened.length,
            })
          }}
        </h3>
        <ul>
          <li v-for="(key, index) in exchange.listened" :key="index" class="row">
            <span class="grow truncate"
              >{{ key.dataId }} <span class="muted small">{{ describePlace(key) }}</span></span
            >
            <UiBadge v-if="changed.has(keyId(key))" tone="accent">{{ t('outcome.changed') }}</UiBadge>
            <code :title="key.md5">{{ shortMd5(key.md5) }}</code>
          </li>
        </ul>
      </div>
      <div v-if="exchange.curl">
        <div class="row">
          <h3 class="grow">{{ t('curl') }}</h3>
          <UiCopyButton :text="exchange.curl" :label="t('copyCurl')" />
        </div>
        <code class="curl muted">{{ exchange.curl }}</code>
      </div>
    </div>
    <p v-else class="padded muted">{{ t('exchangeGone') }}</p>
  </UiLive>
</template>

<style scoped>
.curl {
  overflow-wrap: anywhere;
}
</style>
