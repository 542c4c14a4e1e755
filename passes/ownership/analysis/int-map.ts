// Immutable maps and sets of small integers, as big-endian Patricia trees.
// Two versions share all that they agree on, so joining or comparing them costs only as much as they differ.
// That is what keeps the analyses linear on a function with thousands of variables.

interface Leaf<V> {
  readonly bit: 0;
  readonly key: number;
  readonly value: V;
}

interface Branch<V> {
  /** The highest bit in which its keys differ. */
  readonly bit: number;
  /** The bits above that one. */
  readonly key: number;
  readonly low: Tree<V>;
  readonly high: Tree<V>;
}

type Tree<V> = Leaf<V> | Branch<V>;
/** The empty map is `undefined`. Every operation gives back its first argument if it changes nothing. */
export type IntMap<V> = Tree<V> | undefined;
export type IntSet = IntMap<true>;

const isLeaf = <V>(tree: Tree<V>): tree is Leaf<V> => tree.bit === 0;
const covers = <V>(branch: Branch<V>, key: number): boolean => (key & -(branch.bit << 1)) === branch.key;

function link<V>(a: Tree<V>, b: Tree<V>): Tree<V> {
  const bit = 1 << (31 - Math.clz32(a.key ^ b.key));
  const key = a.key & -(bit << 1);
  return a.key & bit ? { bit, key, low: b, high: a } : { bit, key, low: a, high: b };
}

function rebuilt<V>(branch: Branch<V>, low: IntMap<V>, high: IntMap<V>): IntMap<V> {
  if (low === branch.low && high === branch.high) return branch;
  return low && high ? { bit: branch.bit, key: branch.key, low, high } : (low ?? high);
}

export function get<V>(map: IntMap<V>, key: number): V | undefined {
  let tree = map;
  while (tree && !isLeaf(tree)) tree = key & tree.bit ? tree.high : tree.low;
  return tree?.key === key ? tree.value : undefined;
}

export const has = <V>(map: IntMap<V>, key: number): boolean => get(map, key) !== undefined;

/** Setting `undefined` removes the key. */
export function set<V>(map: IntMap<V>, key: number, value: V | undefined): IntMap<V> {
  if (map && !isLeaf(map) && covers(map, key)) {
    if (key & map.bit) return rebuilt(map, map.low, set(map.high, key, value));
    return rebuilt(map, set(map.low, key, value), map.high);
  }
  const isHere = map !== undefined && isLeaf(map) && map.key === key;
  if (value === undefined) return isHere ? undefined : map;
  if (isHere && map.value === value) return map;
  const leaf: Leaf<V> = { bit: 0, key, value };
  return map && !isHere ? link(map, leaf) : leaf;
}

export const add = (members: IntSet, key: number): IntSet => set(members, key, true);
export const remove = <V>(map: IntMap<V>, key: number): IntMap<V> => set(map, key, undefined);

const keepFirst = <V>(first: V): V => first;

/** Where both have a key, `merge` gives its value; by default the first map's. */
export function union<V>(a: IntMap<V>, b: IntMap<V>, merge: (a: V, b: V) => V = keepFirst): IntMap<V> {
  if (a === b || !b) return a;
  if (!a) return b;
  if (isLeaf(b)) {
    const own = get(a, b.key);
    return set(a, b.key, own === undefined ? b.value : merge(own, b.value));
  }
  if (!isLeaf(a) && a.bit >= b.bit && covers(a, b.key)) {
    if (a.bit === b.bit) return rebuilt(a, union(a.low, b.low, merge), union(a.high, b.high, merge));
    return b.key & a.bit ? rebuilt(a, a.low, union(a.high, b, merge)) : rebuilt(a, union(a.low, b, merge), a.high);
  }
  if (a.bit >= b.bit || !covers(b, a.key)) return link(a, b);
  return a.key & b.bit ? rebuilt(b, b.low, union(a, b.high, merge)) : rebuilt(b, union(a, b.low, merge), b.high);
}

/** The keys of `a` that `b` lacks, in ascending order. */
export function keysWithout<V>(a: IntMap<V>, b: IntMap<V>, into: number[] = []): number[] {
  if (!a || a === b) return into;
  if (isLeaf(a)) {
    if (!has(b, a.key)) into.push(a.key);
    return into;
  }
  let other = b;
  while (other && !isLeaf(other) && other.bit > a.bit) other = a.key & other.bit ? other.high : other.low;
  const twin = other && !isLeaf(other) && other.bit === a.bit ? other : undefined;
  keysWithout(a.low, twin ? twin.low : other, into);
  return keysWithout(a.high, twin ? twin.high : other, into);
}

export const keys = <V>(map: IntMap<V>): number[] => (map && isLeaf(map) ? [map.key] : keysWithout(map, undefined));
