<script setup lang="ts">
import UiFirstFew from './UiFirstFew.vue';

const MAX_NAMED = 8;

/** The first few things that an action is done to, and a count of the others. */
defineProps<{ names: readonly string[] }>();
</script>

<template>
  <ul v-if="names.length > 0" class="names small">
    <UiFirstFew v-slot="{ item: name }" :items="names" :max="MAX_NAMED" :item-key="String" tag="li"
      ><li class="truncate" :title="name">
        <code>{{ name }}</code>
      </li>
    </UiFirstFew>
  </ul>
</template>

<style scoped>
.names {
  flex: none;
  margin: 0;
  padding: 0;
  list-style: none;
}
</style>
