import type { Route } from './http-route.ts';

/** The routes of one method at one path. */
export class Endpoint {
  /** Those with a marker first. */
  private readonly routes: Route[] = [];

  constructor(readonly operation: string) {}

  get changesState(): boolean {
    return this.routes[0]?.changesState === true;
  }

  get takesLinks(): boolean {
    return this.routes[0]?.takesLinks === true;
  }

  add(route: Route): void {
    if (route.when) this.routes.unshift(route);
    else this.routes.push(route);
  }

  pick(fields: ReadonlyMap<string, string>): Route | undefined {
    for (const route of this.routes) if (!route.when || fields.get(route.when[0]) === route.when[1]) return route;
    return undefined;
  }
}

export class Endpoints {
  private readonly byPath = new Map<string, Map<string, Endpoint>>();

  constructor(
    routes: readonly Route[],
    private readonly aliasesOf: (path: string) => string[],
  ) {
    for (const route of routes) {
      const methods = this.byPath.get(route.path) ?? new Map<string, Endpoint>();
      const endpoint = methods.get(route.method) ?? new Endpoint(`${route.method} ${route.path}`);
      endpoint.add(route);
      this.byPath.set(route.path, methods.set(route.method, endpoint));
    }
  }

  /** By method. Doubled and final slashes do not count. */
  at(path: string): ReadonlyMap<string, Endpoint> | undefined {
    const exact = this.byPath.get(path);
    if (exact) return exact;
    const clean = path.replace(/\/+/g, '/').replace(/\/$/, '');
    return [clean, ...this.aliasesOf(clean)].map((one) => this.byPath.get(one)).find(Boolean);
  }
}
