<script setup lang="ts">
import { computed } from 'vue';
import { UiCheckbox, UiField, UiInput, UiSelect } from '../kit/index.ts';
import type { Form } from './form.ts';
import { t } from './messages.ts';

const form = defineModel<Form>({ required: true });
const snapshots = computed(() =>
  (['auto', 'always', 'never'] as const).map((value) => ({ value, label: t(`snapshots.${value}`) })),
);
</script>

<template>
  <div class="options">
    <details>
      <summary>{{ t('identity') }}</summary>
      <div class="fields thirds">
        <UiField :label="t('name')"><UiInput v-model="form.name" mono placeholder="sim-1" /></UiField>
        <UiField :label="t('ip')" :hint="t('ipHint')"
          ><UiInput v-model="form.ip" mono placeholder="127.0.0.1"
        /></UiField>
        <UiField :label="t('labels')">
          <UiInput
            v-model="form.labels"
            mono
            :placeholder="form.protocol === 'grpc' ? 'zone=east' : 'Vipserver-Tag=a'"
          />
        </UiField>
      </div>
    </details>
    <details>
      <summary>{{ t('services') }}</summary>
      <div class="fields thirds">
        <UiField :label="t('register')"><UiInput v-model="form.register" mono placeholder="orders" /></UiField>
        <UiField :label="t('port')"><UiInput v-model="form.port" type="number" /></UiField>
        <UiField :label="t('subscribe')"
          ><UiInput v-model="form.subscribe" mono placeholder="stock, billing"
        /></UiField>
        <UiCheckbox v-model="form.namingLoadCacheAtStart" class="whole">namingLoadCacheAtStart</UiCheckbox>
      </div>
    </details>
    <details>
      <summary>{{ t('otherServer') }}</summary>
      <div class="fields thirds">
        <UiField class="double" label="serverAddr">
          <UiInput v-model="form.serverAddr" mono :placeholder="t('thisServer')" />
        </UiField>
        <UiField label="endpoint"><UiInput v-model="form.endpoint" mono /></UiField>
        <UiField :label="t('username')"><UiInput v-model="form.username" /></UiField>
        <UiField :label="t('password')"><UiInput v-model="form.password" type="password" /></UiField>
      </div>
    </details>
    <details>
      <summary>{{ t('sdkSettings') }}</summary>
      <div class="fields thirds">
        <template v-if="form.protocol === 'http'">
          <UiField label="configLongPollTimeout"
            ><UiInput v-model="form.configLongPollTimeout" type="number"
          /></UiField>
          <UiField label="configRetryTime"><UiInput v-model="form.configRetryTime" type="number" /></UiField>
        </template>
        <UiField label="maxRetry"><UiInput v-model="form.maxRetry" type="number" /></UiField>
        <UiField class="double" :label="t('snapshots')"
          ><UiSelect v-model="form.snapshots" :options="snapshots"
        /></UiField>
        <UiCheckbox v-model="form.enableRemoteSyncConfig" class="whole">enableRemoteSyncConfig</UiCheckbox>
      </div>
    </details>
  </div>
</template>

<style scoped>
details {
  border-top: 1px solid var(--border);
}
summary {
  padding: 8px 0;
  color: var(--text-muted);
}
summary:hover,
[open] > summary {
  color: var(--text);
}
.fields {
  padding-bottom: 12px;
}
</style>
