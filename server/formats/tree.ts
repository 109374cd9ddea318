import { characterBudget, expandsTooFar, parseLimits, tooDeep } from './problems.ts';

export interface Scalar {
  /** `empty-map` is YAML's `{}`, which only some Spring versions keep as a key. */
  readonly kind: 'string' | 'number' | 'boolean' | 'null' | 'empty-map';
  /** As Java prints it. */
  readonly value: string;
  /** Unquoted text such as `089`, which older YAML parsers take for a number. */
  readonly zeroPadded?: true;
  /** A YAML number that Java prints otherwise than it is written, such as `010` or `1.10`. */
  readonly respelled?: true;
  /** Left out where the parser does not tell. */
  readonly offset?: number;
}

/** Aliases share nodes, so a small tree can stand for a huge one. */
export type Tree = Scalar | Tree[] | Map<string, Tree>;

export function isScalar(tree: Tree): tree is Scalar {
  return 'kind' in tree;
}

/** Joins map keys with dots and numbers list items, as Spring does. All documents share one budget. */
export function flattenTrees(trees: readonly Tree[]): Map<string, Scalar>[] {
  let nodes = 0;
  const spend = characterBudget();

  function visit(tree: Tree, path: string, depth: number, flat: Map<string, Scalar>): void {
    spend(path.length + (isScalar(tree) ? tree.value.length : 0), 0);
    if (++nodes > parseLimits.nodes) throw expandsTooFar(0);
    if (depth > parseLimits.depth) throw tooDeep(0);

    if (isScalar(tree)) flat.set(path, tree);
    else if (Array.isArray(tree)) tree.forEach((item, index) => visit(item, `${path}[${index}]`, depth + 1, flat));
    else {
      for (const [key, child] of tree) {
        visit(child, path === '' || key.startsWith('[') ? path + key : `${path}.${key}`, depth + 1, flat);
      }
    }
  }

  return trees.map((tree) => {
    const flat = new Map<string, Scalar>();
    visit(tree, '', 0, flat);
    return flat;
  });
}
