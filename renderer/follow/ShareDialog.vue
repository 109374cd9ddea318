<script setup lang="ts">
import { api, useLive } from '../api/index.ts';
import { UiCheckbox, UiDialog, UiLive, useAction } from '../kit/index.ts';
import type { Status } from './following.ts';
import { t } from './messages.ts';

const props = defineProps<{ status: Status }>();
const emit = defineEmits<{ close: [] }>();
const accounts = useLive(['sharing'], () => api.sharing.accounts.query());
const share = useAction((username: string, shared: boolean) =>
  api.follow.share.mutate({ remote: props.status.remote, username, shared }),
);
</script>

<template>
  <UiDialog open :title="t('shareTitle')" @update:open="emit('close')">
    <p>{{ t('shareHint', { remote: status.remote }) }}</p>
    <UiLive v-slot="{ data }" :of="accounts">
      <p v-if="data.length === 0" class="muted">{{ t('noAccounts') }}</p>
      <UiCheckbox
        v-for="{ username, namespaces } in data"
        :key="username"
        :model-value="status.accounts.includes(username)"
        @update:model-value="share.run(username, $event)"
      >
        {{ username }} <span class="muted small">{{ namespaces.join(', ') }}</span>
      </UiCheckbox>
    </UiLive>
  </UiDialog>
</template>
