export type Topic =
  | 'configs'
  | 'namespaces'
  | 'clients'
  | 'pushes'
  | 'faults'
  | 'settings'
  | 'ports'
  | 'storage'
  | 'switches'
  | 'services'
  | 'simulator'
  | 'files'
  | 'links'
  | 'remotes'
  | 'follow'
  | 'sharing'
  | 'demo';

/** Tells live views which subject to reload. It fires on every request, so listeners must only take note. */
export class Changes {
  private listeners: readonly ((topic: Topic) => void)[] = [];

  mark(topic: Topic): void {
    for (const listener of this.listeners) listener(topic);
  }

  subscribe(listener: (topic: Topic) => void): () => void {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }
}
