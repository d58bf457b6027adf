import {
  type ASTNode,
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  Kind,
  type OperationDefinitionNode,
  print,
  type SelectionSetNode,
  validate,
  visit,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Context } from '../../domain/kernel/context';
import { invalid } from '../../platform/errors';
import { unlessRefused, withinSize } from './answer-size';
import { interpreted } from './answer-weight';
import { type Code, compile, compiledBytes } from './compiler';
import { fragmentsOf, isIntrospection } from './document-shape';
import { InvalidDocument } from './errors';
import { CostBudget, costOf } from './operation-cost';
import { theSchema } from './schema';
import { inTurn, isTurnFree, takeTurn } from './turns';
import { checkVariables, type Variables } from './variables';

const MB = 1024 * 1024;
/** Compiling blocks the process, so a client's document has to earn it by coming back. */
const RUNS_BEFORE_COMPILING = 3;
/** A larger one would block it for too long, and is always interpreted. */
const MAX_COMPILED_BYTES = 2 * MB;

/** The code of clients' operations. One that has lost its place takes ten times the runs to earn it again. */
const compiledRecently = new LRUCache<Operation, Code>({ maxSize: 16 * MB });

/** A document that a client sent, and what it holds once parsed. */
interface Sent {
  text: string;
  bytes: number;
}

/** The variables that stand inside an object or a list written in the document. */
function nestedVariablesOf(document: DocumentNode): string[] {
  const names = new Set<string>();
  visit(document, {
    Variable({ name }, _key, parent) {
      if (Array.isArray(parent) || (parent as ASTNode).kind === Kind.OBJECT_FIELD) names.add(name.value);
    },
  });
  return [...names];
}

function introspects(document: DocumentNode): boolean {
  let found = false;
  visit(document, { Field: (field) => void (found ||= isIntrospection(field)) });
  return found;
}

/** One valid operation, ready to run. */
export class Operation {
  readonly definition: OperationDefinitionNode;
  private readonly cost: (variables: Variables) => number;
  private readonly nestedVariables: string[];
  private readonly introspects: boolean;
  private ownCode?: Code;
  private bytesOnceCompiled?: number;
  private runs = 0;
  private compileAfter = RUNS_BEFORE_COMPILING;

  constructor(
    readonly document: DocumentNode,
    name?: string | null,
    /** Without it the operation is ours: it is compiled at its first run, and its caller has checked its variables. */
    private readonly sent?: Sent,
  ) {
    const errors = validate(theSchema(), document, undefined, { maxErrors: 10 });
    if (errors.length > 0) throw new InvalidDocument(errors);
    const definition = getOperationAST(document, name);
    if (!definition) throw invalid('operationName', 'must name one operation of the document');
    this.definition = definition;
    this.nestedVariables = nestedVariablesOf(document);
    this.introspects = introspects(document);
    this.cost = costOf(theSchema(), document, definition);
  }

  /** The different fields at its root. */
  get rootFields(): string[] {
    const fragments = fragmentsOf(this.document);
    const keysOf = (set?: SelectionSetNode): string[] =>
      (set?.selections ?? []).flatMap((node) => {
        if (node.kind === Kind.FIELD)
          return node.name.value === '__typename' ? [] : [(node.alias ?? node.name).value];
        return keysOf(
          (node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value))?.selectionSet,
        );
      });
    return [...new Set(keysOf(this.definition.selectionSet))];
  }

  get text(): string {
    return this.sent?.text ?? this.document.loc?.source.body ?? print(this.document);
  }

  /** The memory that keeping a client's operation takes. */
  get bytes(): number {
    return this.sent?.bytes ?? 0;
  }

  check(variables: Variables, budget?: CostBudget): void {
    checkVariables(variables, this.definition);
    if (!this.sent) return;
    const { coerced, errors } = getVariableValues(
      theSchema(),
      this.definition.variableDefinitions ?? [],
      variables,
      { maxErrors: 10 },
    );
    if (errors) throw new InvalidDocument(errors);
    (budget ?? new CostBudget()).spend(this.cost(coerced));
  }

  /** The variables must have passed `check`. */
  run(ctx: Context, variables: Variables, root?: unknown): ExecutionResult | Promise<ExecutionResult> {
    const start = () => unlessRefused(ctx, () => this.execute(ctx, variables, root));
    if (!this.sent) return start();
    const result = this.introspects ? inTurn(this.text.length, start) : start();
    return Promise.resolve(result).then((answer) => withinSize(ctx, answer));
  }

  private code(): Code | undefined {
    const { document, definition } = this;
    if (!this.sent) return this.runs++ === 0 ? (this.ownCode = compile(document, definition)) : this.ownCode;
    const kept = compiledRecently.get(this);
    if (kept || this.runs++ < this.compileAfter || !isTurnFree()) return kept;
    const size = (this.bytesOnceCompiled ??= this.bytes + compiledBytes(document, definition));
    if (size > MAX_COMPILED_BYTES) return undefined;
    this.compileAfter = this.runs * 10;
    const code = takeTurn(() => compile(document, definition));
    if (code) compiledRecently.set(this, code, { size });
    else this.bytesOnceCompiled = Infinity;
    return code;
  }

  private execute(ctx: Context, variables: Variables, root?: unknown) {
    const code = this.introspects ? undefined : this.code();
    // The compiler turns a nested variable that was not given into a null, which would clear a field.
    if (code && this.nestedVariables.every((name) => variables[name] !== undefined))
      return code(root, ctx, variables);
    interpreted.add(ctx);
    return execute({
      schema: theSchema(),
      document: this.document,
      operationName: this.definition.name?.value,
      variableValues: variables,
      contextValue: ctx,
      rootValue: root,
    });
  }
}
