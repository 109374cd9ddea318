<script setup lang="ts">
import { Pencil, Plus, Trash2 } from 'lucide-vue-next';
import { shallowRef } from 'vue';
import type { Remote } from '../../server/tools/remotes/index.ts';
import { api, useLive } from '../api/index.ts';
import {
  confirmAction,
  UiBadge,
  UiButton,
  UiIconButton,
  UiLive,
  UiSection,
  UiSwitch,
  useAction,
} from '../kit/index.ts';
import { remoteLocation } from '../locations/remote.ts';
import { t } from './messages.ts';
import RemoteDialog from './RemoteDialog.vue';
import { setWritable } from './writable.ts';

const remotes = useLive(['remotes'], () => api.remotes.list.query());
const dialog = shallowRef<{ remote?: Remote }>();
const allow = useAction(setWritable);
const remove = useAction(async (seen: Remote) => {
  const { name } = seen;
  const question = { title: t('remove', { name }), message: t('removeHint'), action: t('removeAction'), danger: true };
  if (await confirmAction(question)) await api.remotes.remove.mutate({ name, seen });
});
const serverOf = ({ server }: Remote): string =>
  server.implementation === 'confdesk' ? 'Confdesk' : `Nacos ${server.version ?? ''}`;
const factsOf = ({ address, username, password }: Remote): string =>
  [address, username, password !== 'not-needed' && t(`password.${password}`)].filter(Boolean).join(' · ');
</script>

<template>
  <UiSection :title="t('servers')" :hint="t('hint')">
    <template #actions
      ><UiButton :icon="Plus" @click="dialog = {}">{{ t('add') }}</UiButton></template
    >
    <UiLive v-slot="{ data }" :of="remotes">
      <div v-for="remote in data" :key="remote.name" class="row">
        <div class="grow">
          <div class="row">
            <strong class="truncate">{{ remote.name }}</strong><UiBadge>{{ serverOf(remote) }}</UiBadge>
          </div>
          <p class="muted small truncate" :title="factsOf(remote)">{{ factsOf(remote) }}</p>
        </div>
        <span class="muted small">{{ t('writable') }}</span>
        <UiSwitch
          :model-value="remote.writable"
          :label="t('writableNamed', { name: remote.name })"
          @update:model-value="allow.run(remote, $event)"
        />
        <UiButton small :to="remoteLocation({ remote: remote.name })">{{ t('compare') }}</UiButton>
        <UiIconButton small :icon="Pencil" :label="t('edit', { name: remote.name })" @click="dialog = { remote }" />
        <UiIconButton small :icon="Trash2" :label="t('remove', { name: remote.name })" @click="remove.run(remote)" />
      </div>
      <p v-if="data.length === 0" class="muted">{{ t('none') }}</p>
    </UiLive>
    <RemoteDialog v-if="dialog" :remote="dialog.remote" @close="dialog = undefined" />
  </UiSection>
</template>
