<script setup lang="ts">
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiNotice } from '../kit/index.ts';
import { followLocation } from '../locations/follow.ts';
import { t } from './messages.ts';

const props = defineProps<{ configKey: ConfigKey }>();
const followed = useLive(['follow', 'configs'], (key) => api.follow.ofLocal.query(key), {
  args: () => props.configKey,
});
</script>

<template>
  <UiNotice v-if="followed.data?.hidden" banner tone="warn">
    {{
      t(!followed.data.known ? 'localMayBeHidden' : followed.data.stored ? 'localHidden' : 'teamOnly', {
        remote: followed.data.remote,
      })
    }}
    <template #actions>
      <UiButton small :to="followLocation(configKey)">{{ t('openTeams') }}</UiButton>
    </template>
  </UiNotice>
</template>
