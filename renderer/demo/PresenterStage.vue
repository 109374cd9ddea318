<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { ArrowRight, CircleHelp, FileLock, FlaskConical, History, Plug, RotateCw, Unplug } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import type { Card, ShopAction, ShopId, Stage } from '../../server/tools/demo/model.ts';
import { api } from '../api/index.ts';
import { UiButton, UiMenu, UiTabs, useAction, type MenuItem } from '../kit/index.ts';
import DemoEditor from './DemoEditor.vue';
import DemoStage from './DemoStage.vue';
import JoinPanel from './JoinPanel.vue';
import { t } from './messages.ts';
import { cardName } from './story.ts';
import WhyPanel from './WhyPanel.vue';

type Tab = 'editor' | 'why' | 'invite';

const props = defineProps<{ stage: Stage; reload: () => Promise<void> }>();
const draft = ref<string>();
const tab = ref<Tab>('editor');
const asked = ref<ShopId>('airport');
const tabs = computed((): { value: Tab; label: string }[] => [
  { value: 'editor', label: 'shop.yaml' },
  { value: 'why', label: t('why') },
  { value: 'invite', label: t('invite') },
]);

function explain(shop: ShopId): void {
  [asked.value, tab.value] = [shop, 'why'];
}

watch(
  () => props.stage.beat,
  (beat) => {
    if (['outage', 'failover', 'stuck', 'recover'].includes(beat)) explain('airport');
    else tab.value = beat === 'join' ? 'invite' : 'editor';
  },
  { immediate: true },
);

const next = useAction(async () => {
  await api.demo.next.mutate({ from: props.stage.beat });
  await props.reload();
});
const replay = useAction((on: boolean) => api.demo.replay.mutate({ on }));

/** A presenter's remote sends one of these. */
useEventListener(window, 'keydown', (event) => {
  const { key, target, repeat, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  if (!['ArrowRight', 'PageDown'].includes(key) || repeat || altKey || ctrlKey || metaKey || defaultPrevented) return;
  if (target instanceof Element && target.closest('input, textarea, select, .cm-editor, dialog, [role=menu]')) return;
  event.preventDefault();
  void next.run();
});

function movesOf(shop: ShopId, { online, source }: Card): MenuItem[] {
  const act = (action: ShopAction, icon: MenuItem['icon']): MenuItem => ({
    label: t(`act.${action}`),
    icon,
    run: () => api.demo.act.mutate({ shop, action }).then(props.reload),
  });
  return [
    { label: t('why'), icon: CircleHelp, run: () => explain(shop) },
    {
      label: t('act.gray'),
      icon: FlaskConical,
      disabled: draft.value === undefined,
      run: () => api.demo.publish.mutate({ content: draft.value ?? '', only: shop }),
    },
    online ? act('disconnect', Unplug) : act('reconnect', Plug),
    act('restart', RotateCw),
    act(source === 'failover' ? 'unpin' : 'pin', FileLock),
  ];
}
</script>

<template>
  <DemoStage :stage="stage">
    <template #next>
      <button v-if="stage.beat !== 'join'" type="button" class="next" :aria-disabled="next.busy" @click="next.run()">
        {{ t(`${stage.beat}.next`) }}
        <kbd :title="t('nextKey')"><ArrowRight aria-hidden="true" /></kbd>
      </button>
    </template>
    <template #side>
      <UiTabs v-model="tab" class="tabs" :tabs="tabs" :label="t('panel')">
        <DemoEditor v-show="tab === 'editor'" v-model:draft="draft" :stage="stage" />
        <WhyPanel v-if="tab === 'why'" :shop="asked" />
        <JoinPanel v-if="tab === 'invite'" :namespace="stage.namespace" />
      </UiTabs>
    </template>
    <template #card="{ card }">
      <UiMenu
        v-if="card.own"
        class="plain"
        :label="t('moves', { name: cardName(card) })"
        :items="movesOf(card.own, card)"
        small
      />
    </template>
    <template #timeline>
      <UiButton v-if="stage.replay" small @click="replay.run(false)">{{ t('backToLive') }}</UiButton>
      <UiButton small :icon="History" @click="replay.run(true)">{{ t('replay') }}</UiButton>
    </template>
  </DemoStage>
</template>

<style scoped>
.next {
  display: flex;
  align-items: center;
  gap: 0.8em;
  padding: 0.6em 0.6em 0.6em 1.1em;
  border-radius: 0.65em;
  background-color: var(--accent-solid);
  color: var(--on-solid);
  font-weight: 600;
  outline-offset: 2px;
  white-space: nowrap;
}
.next:hover {
  background-image: linear-gradient(#0002 0 0);
}
kbd {
  display: grid;
  padding: 0.25em;
  border: 1px solid #fff6;
  border-bottom-width: 2px;
  border-radius: 0.35em;
}
kbd svg {
  width: 1.1em;
  height: 1.1em;
}
.tabs :deep([role='tablist']) {
  font-size: max(13px, 0.8em);
}
.plain {
  font-size: var(--text-md);
}
</style>
