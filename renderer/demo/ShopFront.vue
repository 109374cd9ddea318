<script setup lang="ts">
import { CakeSlice, Coffee, Cookie, Croissant, Store } from 'lucide-vue-next';
import type { Shop } from '../../server/tools/demo/model.ts';
import { t } from './messages.ts';

/** Everything here comes from one config. */
const props = defineProps<{ shop: Shop | undefined }>();
const icons = [Coffee, Croissant, CakeSlice, Cookie];
const money = (amount: number): string => t('price', { amount: amount.toFixed(2) });
const colorOf = (): string | undefined =>
  props.shop?.color && CSS.supports('color', props.shop.color) ? props.shop.color : undefined;
</script>

<template>
  <div class="shop" :style="{ '--given': colorOf() }">
    <p class="banner">
      <span>{{ shop ? shop.banner : t('closed') }}</span>
    </p>
    <div class="awning" />
    <template v-if="shop">
      <ul>
        <li v-for="({ name, price }, index) in shop.items" :key="name">
          <component :is="icons[index]" class="icon" aria-hidden="true" />
          <span class="grow truncate">{{ name }}</span>
          <s v-if="shop.discount > 0" class="muted numeric">{{ price.toFixed(2) }}</s>
          <strong class="numeric" :class="{ cut: shop.discount > 0 }">{{
            money(price * (1 - shop.discount / 100))
          }}</strong>
        </li>
      </ul>
      <span v-if="shop.discount > 0" :key="shop.discount" class="sticker numeric">−{{ shop.discount }}%</span>
    </template>
    <p v-else class="shut muted"><Store class="icon" aria-hidden="true" />{{ t('closedHint') }}</p>
  </div>
</template>

<style scoped>
/* Whatever colour the config names, it is darkened until white text can be read on it. */
.shop {
  --paint: color-mix(in oklab, var(--given, slategray) 75%, black);
  --ink: var(--text);
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  container-type: inline-size;
}
@supports (color: oklch(from red l c h)) {
  .shop {
    --paint: oklch(from var(--given, slategray) min(l, 0.53) c h / 1);
    --ink: light-dark(oklch(from var(--paint) 0.46 c h), oklch(from var(--paint) 0.8 min(c, 0.12) h));
  }
}
.banner {
  display: grid;
  place-items: center;
  height: 3.3em;
  padding: 0 0.6em;
  background-color: var(--paint);
  color: #fff;
  font-size: 1.15em;
  font-weight: 650;
  letter-spacing: -0.01em;
  line-height: 1.2;
  text-align: center;
  text-wrap: balance;
  transition: background-color 0.35s;
}
.banner span {
  max-height: 2.4em;
  overflow: hidden;
  overflow-wrap: anywhere;
}
.awning {
  --stripe: calc(100cqw / 9);
  flex: none;
  height: calc(0.75em + var(--stripe) / 2);
  background: var(--paint) repeating-linear-gradient(90deg, #fff3 0 var(--stripe), #fffd 0 calc(2 * var(--stripe)));
  box-shadow: inset 0 0.2em 0.3em #0003;
  mask:
    linear-gradient(#000 0 0) top / 100% 0.8em no-repeat,
    radial-gradient(farthest-side at top, #000 96%, #0000) bottom left / var(--stripe) calc(var(--stripe) / 2) repeat-x;
  transition: background-color 0.35s;
}
ul {
  display: grid;
  flex: 1;
  padding: 0.35em 0.85em;
}
li {
  display: flex;
  align-items: center;
  gap: 0.45em;
  min-width: 0;
  min-height: 1.9em;
}
li + li {
  border-top: 1px dashed var(--border);
}
.icon {
  width: 1.15em;
  height: 1.15em;
  color: var(--ink);
}
s {
  font-size: 0.8em;
}
strong {
  font-size: 1.1em;
}
.cut {
  color: var(--ink);
}
.sticker {
  position: absolute;
  top: 3.65em;
  right: 0.6em;
  padding: 0 0.5em;
  border-radius: 0.4em;
  background: #ffd84d;
  box-shadow: 0 0.1em 0.4em #0004;
  color: #2b2100;
  font-size: 0.95em;
  font-weight: 750;
  rotate: -6deg;
  animation: stick 0.35s cubic-bezier(0.3, 1.6, 0.6, 1);
}
.shut {
  display: grid;
  flex: 1;
  place-content: center;
  justify-items: center;
  gap: 0.3em;
  min-height: 6.4em;
  padding: 0.6em;
  text-align: center;
}
@container (width < 13.5em) {
  s {
    display: none;
  }
}
@container (width < 11em) {
  li .icon {
    display: none;
  }
  ul {
    font-size: 0.9em;
  }
}
@keyframes stick {
  from {
    scale: 0.2;
  }
}
</style>
