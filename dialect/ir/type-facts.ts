// What follows from a type and the module's declarations: how it is copied and dropped, and what it can hold.

import { NONE } from "./lists.ts";
import type { Module } from "./module.ts";
import type { Type } from "./types.ts";

/** Borrows behind this many others are not told apart. */
export const MAX_BORROW_DEPTH = 3;

/** What is asked of a type at nearly every op, worked out at once. */
interface Summary {
  readonly ownedTypes: readonly Type[];
  readonly needsDrop: boolean;
  readonly isTrivial: boolean;
  readonly dropRunsCode: boolean;
  readonly hasHooks: boolean;
  readonly holdsBorrows: boolean;
  readonly holdsMutable: boolean;
}

export class TypeFacts {
  private readonly summaries = new Map<Type, Summary>();
  private readonly answers = new Map<string, Map<Type, boolean>>();

  constructor(private readonly module: Module) {}

  /** The parts of a tuple or a struct, or the payload tuples of a union. */
  fields(type: Type): readonly Type[] {
    return type.kind === "tuple" ? type.parts : (this.module.declarationOf(type)?.fields ?? []);
  }

  fieldName(type: Type, index: number): string {
    return this.module.declarationOf(type)?.fieldNames[index] ?? String(index);
  }

  writtenCopy(type: Type): string | undefined {
    return this.module.foreignDeclarationOf(type)?.string("copy") || this.module.declarationOf(type)?.copy;
  }

  /** That of a struct borrows the value, and that of a foreign type takes it. */
  writtenDrop(type: Type): string | undefined {
    return this.module.foreignDeclarationOf(type)?.string("drop") || this.module.declarationOf(type)?.drop;
  }

  /** Whether a value of this type has itself among its fields. Such a union lives on the heap. */
  containsItself(type: Type): boolean {
    if (type.kind !== "union" && type.kind !== "struct") return false;
    const fields = (part: Type): readonly Type[] => this.fields(part);
    return this.remember("containsItself", type, () => reachable(fields(type), fields).includes(type));
  }

  isBoxed(type: Type): boolean {
    return type.kind === "union" && this.containsItself(type);
  }

  /** Whether values of this type can nest without bound, through unions or `vec`s. */
  isRecursive(type: Type): boolean {
    return this.remember("isRecursive", type, () =>
      this.ownedParts(type).some((part) => this.ownedTypes(part).includes(type)),
    );
  }

  /** Whether dropping it does anything. */
  needsDrop(type: Type): boolean {
    return this.summary(type).needsDrop;
  }

  /** Whether it has heap storage of its own, apart from what its parts have. */
  ownsStorage(type: Type): boolean {
    const { kind } = type;
    return kind === "string" || kind === "tensor" || kind === "vec" || kind === "fn" || this.isBoxed(type);
  }

  /** Whether copying its bytes copies it. */
  isTrivial(type: Type): boolean {
    return this.summary(type).isTrivial;
  }

  isCopyable(type: Type): boolean {
    return this.remember("isCopyable", type, () => this.copyObstacle(type) === undefined);
  }

  /** The type inside `type` that makes it move-only, if there is one. */
  copyObstacle(type: Type): Type | undefined {
    const copiedParts = (part: Type): readonly Type[] => (this.writtenCopy(part) ? [] : this.ownedParts(part));
    const isPlainStruct = (part: Type): boolean =>
      part.kind === "opaque"
        ? !this.writtenCopy(part)
        : part.kind === "struct" && !this.module.declarationOf(part)?.copyable;
    return (
      this.ownedTypes(type).find(isMutableHandle) ??
      reachable([type], copiedParts).find((part) => isPlainStruct(part) && !this.isTrivial(part))
    );
  }

  /** Whether its drop can run written code, which then uses the borrows that the value holds. */
  dropRunsCode(type: Type): boolean {
    return this.summary(type).dropRunsCode;
  }

  /** Whether a program can observe when it is copied or dropped. */
  hasHooks(type: Type): boolean {
    return this.summary(type).hasHooks;
  }

  holdsBorrows(type: Type): boolean {
    return this.summary(type).holdsBorrows;
  }

  /** Whether one can write through it: it holds a `&mut` or a `mut` function. */
  holdsMutable(type: Type): boolean {
    return this.summary(type).holdsMutable;
  }

  /** Whether it holds a shared borrow or a function value, by itself or behind a `&mut`. */
  holdsShared(type: Type): boolean {
    return this.remember("holdsShared", type, () => this.typesInReach(type).some(isSharedHandle));
  }

  /** Whether it holds a `mut` function, by itself or behind a borrow. */
  holdsMutableFunction(type: Type): boolean {
    return this.remember("holdsMutableFunction", type, () => this.typesInReach(type).some(isMutableFunction));
  }

  /** Whether it holds a `mut` function behind `depth` `&mut`s. The greatest depth stands for deeper ones too. */
  holdsMutableFunctionAt(type: Type, depth: number): boolean {
    if (!this.holdsMutable(type) || !this.holdsMutableFunction(type)) return false;
    return (depth === 0 ? [type] : this.mutableTargets(type, depth - 1)).some((holder) =>
      depth === MAX_BORROW_DEPTH - 1
        ? this.holdsMutableFunction(holder)
        : this.ownedTypes(holder).some(isMutableFunction),
    );
  }

  /** What the `&mut`s point to that it holds behind `depth` others. Those inside a function value do not count. */
  mutableTargets(type: Type, depth: number): readonly Type[] {
    if (!this.holdsMutable(type)) return NONE;
    return this.ownedTypes(type).flatMap((part) =>
      part.kind !== "ref" || !part.mutable
        ? []
        : depth === 0
          ? [part.target]
          : this.mutableTargets(part.target, depth - 1),
    );
  }

  /** Whether it can hold a borrow behind `depth` others. */
  holdsBorrowsAt(type: Type, depth: number): boolean {
    if (depth === 0) return this.holdsBorrows(type);
    const isDeep = (part: Type): boolean =>
      hidesBorrows(part) || (part.kind === "ref" && this.holdsBorrowsAt(part.target, depth - 1));
    return this.remember(DEPTH_QUESTIONS[depth], type, () => this.ownedTypes(type).some(isDeep));
  }

  /** The type itself and all that a value of it can own, however deep. */
  ownedTypes(type: Type): readonly Type[] {
    return this.summary(type).ownedTypes;
  }

  private typesInReach(type: Type): Type[] {
    return reachable([type], (part) => (part.kind === "ref" ? [part.target] : this.ownedParts(part)));
  }

  private ownedParts(type: Type): readonly Type[] {
    return type.kind === "vec" ? [type.element] : this.fields(type);
  }

  private summary(type: Type): Summary {
    return this.summaries.get(type) ?? this.summarize(type);
  }

  private summarize(type: Type): Summary {
    const ownedTypes = reachable([type], (part) => this.ownedParts(part));
    const dropRunsCode = ownedTypes.some((part) => part.kind === "fn" || this.writtenDrop(part));
    const copyRunsCode = ownedTypes.some((part) => this.writtenCopy(part));
    const needsDrop = dropRunsCode || ownedTypes.some((part) => this.ownsStorage(part));
    const holdsMutable = ownedTypes.some(isMutableHandle);
    const summary = {
      ownedTypes,
      needsDrop,
      isTrivial: !needsDrop && !copyRunsCode && !holdsMutable,
      dropRunsCode,
      hasHooks: dropRunsCode || copyRunsCode,
      holdsBorrows: ownedTypes.some((part) => part.kind === "ref" || hidesBorrows(part)),
      holdsMutable,
    };
    this.summaries.set(type, summary);
    return summary;
  }

  private remember(question: string, type: Type, compute: () => boolean): boolean {
    let answers = this.answers.get(question);
    if (!answers) {
      answers = new Map();
      this.answers.set(question, answers);
    }
    let answer = answers.get(type);
    if (answer === undefined) {
      answer = compute();
      answers.set(type, answer);
    }
    return answer;
  }
}

const DEPTH_QUESTIONS = Array.from({ length: MAX_BORROW_DEPTH }, (_, depth) => `depth${depth}`);

/** Whether it may hold borrows that its type does not show. MLIR's own types hold none. */
export const hidesBorrows = (type: Type): boolean =>
  type.kind === "fn" || (type.kind === "opaque" && type.text.startsWith("!"));
export const isSharedHandle = (type: Type): boolean => hidesBorrows(type) || (type.kind === "ref" && !type.mutable);
const isMutableFunction = (type: Type): boolean => type.kind === "fn" && type.mutable;
const isMutableHandle = (type: Type): boolean => (type.kind === "ref" || type.kind === "fn") && type.mutable;

/** `starts` and everything that `next` leads to from them. */
export function reachable<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): T[] {
  const seen = new Set(starts);
  for (const item of seen) for (const other of next(item)) seen.add(other);
  return [...seen];
}
