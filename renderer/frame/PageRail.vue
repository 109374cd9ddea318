<script setup lang="ts">
import { reactive, watchEffect } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import { pages } from './features.ts';
import { t } from './messages.ts';

const firstAtBottom = pages.find(({ order }) => order >= 100);
const route = useRoute();
/** Coming back to a page finds it as it was left. */
const lastViews = reactive(new Map<string, string>());
watchEffect(() => lastViews.set(route.path, route.fullPath));
</script>

<template>
  <nav :aria-label="t('pages')">
    <img src="../../build/icons/icon.svg" alt="Confdesk" width="32" height="32" />
    <RouterLink
      v-for="page in pages"
      :key="page.path"
      :to="lastViews.get(page.path) ?? page.path"
      :class="{ bottom: page === firstAtBottom }"
    >
      <span class="icon"><component :is="page.icon" :size="17" aria-hidden="true" /></span>
      {{ page.title() }}
    </RouterLink>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 2px;
  overflow-y: auto;
  scrollbar-width: none;
}
img {
  flex: none;
  margin: 13px 0 8px;
}
a {
  display: grid;
  flex: none;
  justify-items: center;
  gap: 1px;
  width: 60px;
  padding: 3px 0;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-size: 10.5px;
  font-weight: 500;
  text-decoration: none;
}
a:lang(zh) {
  font-size: 11px;
}
.icon {
  display: grid;
  place-items: center;
  width: 36px;
  height: 28px;
  border-radius: 8px;
}
a:hover,
a[aria-current] {
  color: var(--text);
}
a:hover .icon {
  background: var(--bg-hover);
}
a[aria-current] .icon {
  background: var(--bg-raised);
  box-shadow: 0 0 0 1px var(--border-strong);
  color: var(--accent);
}
.bottom {
  margin-top: auto;
}
@media (max-height: 740px) {
  a {
    padding: 1px 0;
  }
  .icon {
    height: 22px;
  }
}
</style>
