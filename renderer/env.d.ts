// vue-tsc reads components itself. ESLint's plain TypeScript program needs this.
declare module '*.vue' {
  import type { DefineComponent } from 'vue';
  const component: DefineComponent;
  export default component;
}
