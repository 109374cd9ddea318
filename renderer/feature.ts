import type { Component } from 'vue';
import type { LocationQuery, Router } from 'vue-router';
import type { ConfigKey } from '../server/model/config-key.ts';
import type { MenuItem } from './kit/types.ts';

/**
 * Usually `() => import('./Something.vue')`, so that the frame opens without it. What every visit draws (the status
 * bar, overlays and Overview) is imported outright instead, which saves the first screen a request for each.
 */
export type View = LazyView | Component;
export type LazyView = () => Promise<{ default: Component }>;

export interface Page {
  /** Such as `/clients`. The rest of a view's state goes in the query. */
  path: string;
  title: () => string;
  icon: Component;
  /** Its place in the rail. Overview is 0, Configs 10, and from 100 on it sits at the bottom. */
  order: number;
  component: View;
}

export interface Command {
  title: string;
  detail?: string;
  icon?: Component;
  run: () => unknown;
}

export interface Contribution {
  order: number;
  component: View;
}

export interface ConfigPanel extends Contribution {
  /** Names the tab in the URL. */
  id: string;
  title: () => string;
}

/** A view that is drawn only while the URL asks for it. */
export interface UrlView extends Contribution {
  shownFor: (query: LocationQuery) => boolean;
}

export interface Slots {
  /** UiStatusItems. */
  statusBar: Contribution[];
  /** UiSections. */
  overview: Contribution[];
  /** UiSections. */
  settings: Contribution[];
  /** Tabs beside the open config. Each gets the prop `configKey`. */
  configPanels: ConfigPanel[];
  /** Banners above the open config's editor. Each gets the prop `configKey`. */
  configNotices: Contribution[];
  /** Buttons in the editor's toolbar. Each gets the props `configKey` and `cursorLine`, a function. */
  editorActions: Contribution[];
  /** Lines at the foot of the publish dialog. Each gets the props `configKey` and `content`. */
  publishNotices: Contribution[];
  /** Buttons in a client's row. Each gets the prop `clientId`. */
  clientActions: Contribution[];
  /** Drawn in place of the open config's editor. Each gets the prop `configKey`. */
  configViews: UrlView[];
  /** Drawn in place of the Configs page's list and editor. */
  namespaceViews: UrlView[];
  /** Dialogs over the Configs page. Each emits `close`, or `show` with a namespace to go to. */
  namespaceDialogs: UrlView[];
  /** Controls beside the remote that the Remotes page shows. Each gets the prop `remote`. */
  remoteActions: Contribution[];
  /** Mounted on every page, for dialogs and drop targets. */
  overlays: Contribution[];
}

/** What an action on the Configs page applies to: the ticked `keys` or, if there are none, the whole namespace. */
export interface ConfigSelection {
  namespace: string;
  keys: readonly ConfigKey[];
  /** The namespace has no configs. Actions that are not disabled then appear as the ways to start. */
  empty?: boolean;
}

/** Code that connects an app to this server. */
export interface Snippet {
  id: string;
  label: string;
  language: string;
  /** Where the code goes, or what it needs. */
  caption: string;
  code: string;
}

/** The default export of each `renderer/<name>/feature.ts`. The frame finds them by that file name. */
export interface Feature extends Partial<Slots> {
  page?: Page;
  /** Runs when the console has connected, to start on what would make the page's first opening slow. */
  warmUp?: () => Promise<unknown>;
  /** The palette filters these by what is typed. It lists every page by itself. */
  commands?: (router: Router) => Command[];
  /** The palette's matches among the feature's own data. */
  search?: (text: string, router: Router) => Promise<Command[]>;
  /** Further tabs for Overview's connection snippets. Asked again whenever ports open or close. */
  snippets?: () => Promise<Snippet[]>;
  /** Entries for the Configs page's namespace menu (no keys) and its menu for ticked configs. */
  configActions?: (selection: ConfigSelection, router: Router) => MenuItem[];
}
