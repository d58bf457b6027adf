import {
  type ASTNode,
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  GraphQLError,
  Kind,
  type OperationDefinitionNode,
  parse,
  print,
  type SelectionSetNode,
  validate,
  visit,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import type { Context } from '../../domain/kernel/context';
import { invalid } from '../../platform/errors';
import { flawIn } from '../../platform/validation';
import { withinSize } from './answer-size';
import { checkShape, costCheck, MAX_TOKENS } from './operation-cost';
import { theSchema } from './schema';

export type Variables = Record<string, unknown>;

/** Compiling blocks the process, so a client's document has to earn it by coming back. */
const RUNS_BEFORE_COMPILING = 3;
const MAX_VARIABLE_DEPTH = 20;

/** A document that the schema does not accept. */
export class InvalidDocument extends Error {
  constructor(readonly errors: readonly GraphQLError[]) {
    super(errors.map(({ message }) => message).join(' '));
  }
}

/** Refuses text that the database could not take, wherever in the variables it stands. */
function checkText(value: unknown, path: string[]): void {
  const flaw = typeof value === 'string' ? flawIn(value) : undefined;
  const tooDeep = path.length > MAX_VARIABLE_DEPTH && 'is nested too deeply';
  if (flaw ?? tooDeep)
    throw invalid(
      path.filter((part, i) => i > 0 || !/^(input|filter|match)$/.test(part)).join('.'),
      flaw ?? String(tooDeep),
    );
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    path.push(key);
    checkText(inner, path);
    path.pop();
  }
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

/** One valid operation, ready to run. */
export class Operation {
  readonly definition: OperationDefinitionNode;
  private readonly checkCost: (variables: Variables) => void;
  private readonly nestedVariables: string[];
  private compiled?: CompiledQuery;
  private runs = 0;

  constructor(
    readonly document: DocumentNode,
    name?: string | null,
    /** Ours, so it is compiled at its first run and its variables have been checked by the caller. */
    private readonly trusted = false,
  ) {
    const errors = validate(theSchema(), document, undefined, { maxErrors: 10 });
    if (errors.length > 0) throw new InvalidDocument(errors);
    const definition = getOperationAST(document, name);
    if (!definition) throw invalid('operationName', 'must name one operation of the document');
    this.definition = definition;
    this.nestedVariables = nestedVariablesOf(document);
    this.checkCost = costCheck(theSchema(), document, definition);
  }

  /** The different fields at its root. */
  get rootFieldCount(): number {
    const keysOf = (set?: SelectionSetNode): string[] =>
      (set?.selections ?? []).flatMap((node) => {
        if (node.kind === Kind.FIELD)
          return node.name.value === '__typename' ? [] : [(node.alias ?? node.name).value];
        if (node.kind === Kind.INLINE_FRAGMENT) return keysOf(node.selectionSet);
        const isIt = (other: DocumentNode['definitions'][number]) =>
          other.kind === Kind.FRAGMENT_DEFINITION && other.name.value === node.name.value;
        return keysOf(
          (this.document.definitions.find(isIt) as { selectionSet?: SelectionSetNode }).selectionSet,
        );
      });
    return new Set(keysOf(this.definition.selectionSet)).size;
  }

  get text(): string {
    return this.document.loc?.source.body ?? print(this.document);
  }

  check(variables: Variables): void {
    checkText(variables, []);
    if (this.trusted) return;
    const { coerced, errors } = getVariableValues(
      theSchema(),
      this.definition.variableDefinitions ?? [],
      variables,
      { maxErrors: 10 },
    );
    if (errors) throw new InvalidDocument(errors);
    this.checkCost(coerced);
  }

  /** The variables must have passed `check`. */
  run(ctx: Context, variables: Variables, root?: unknown): ExecutionResult | Promise<ExecutionResult> {
    const result = this.execute(ctx, variables, root);
    return this.trusted ? result : Promise.resolve(result).then(withinSize);
  }

  private execute(ctx: Context, variables: Variables, root?: unknown) {
    const { document } = this;
    const operationName = this.definition.name?.value;
    if (this.runs++ === (this.trusted ? 0 : RUNS_BEFORE_COMPILING)) {
      const compiled = compileQuery(theSchema(), document, operationName);
      if (isCompiledQuery(compiled)) this.compiled = compiled;
    }
    // The compiler turns a nested variable that was not given into a null, which would clear a field.
    if (this.compiled && this.nestedVariables.every((name) => variables[name] !== undefined)) {
      return this.compiled.query(root, ctx, variables);
    }
    return execute({
      schema: theSchema(),
      document,
      operationName,
      variableValues: variables,
      contextValue: ctx,
      rootValue: root,
    });
  }
}

const recent = new LRUCache<string, Operation>({
  max: 500,
  maxSize: 2_000_000,
  sizeCalculation: (_, key) => key.length + 1,
});

/** A client's operation, parsed, held to the limits and validated, or else found among the recent ones. */
export function operationFrom(query: string, name?: string | null): Operation {
  const key = `${name ?? ''} ${query}`;
  let operation = recent.get(key);
  if (!operation) {
    const document = parseWithinLimits(query);
    checkShape(document);
    visit(document, { StringValue: ({ value }) => checkText(value, ['query']) });
    recent.set(key, (operation = new Operation(document, name)));
  }
  return operation;
}

function parseWithinLimits(query: string): DocumentNode {
  try {
    return parse(query, { maxTokens: MAX_TOKENS });
  } catch (error) {
    throw error instanceof GraphQLError
      ? new InvalidDocument([error])
      : invalid('query', 'is nested too deeply');
  }
}
