import { setFlagsFromString } from 'node:v8';
import {
  type ASTNode,
  type DocumentNode,
  getNamedType,
  getNullableType,
  getVariableValues,
  type GraphQLNamedType,
  type GraphQLType,
  isAbstractType,
  isInputObjectType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  parseType,
  type SelectionSetNode,
  typeFromAST,
  type VariableDefinitionNode,
  visit,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { fragmentsOf } from './document-shape';
import { theSchema } from './schema';

// V8 would keep the source and code of every function that the compiler has made, long after we have let it go.
setFlagsFromString('--no-compilation-cache');
// Objects that outlive a wait for the database would be made in the old heap, where they keep each answer alive after it is sent.
setFlagsFromString('--no-allocation-site-pretenuring');

// What the compiler makes of each part of a document, with the bytecode that running it adds.
const PLAIN_FIELD_BYTES = 2000;
const RESOLVED_FIELD_BYTES = 12_000;
const INPUT_VALUE_BYTES = 2000;
/** Each field's code spells out its path in the answer, and its arguments, several times. */
const CHARACTER_BYTES = 20;
/** A variable's code spells out its name too. The figures above allow for a definition this long. */
const VARIABLE_CHARACTERS = 100;

export type Code = CompiledQuery['query'];

const AS_JSON = parseType('JSON');

/** Whether its type holds itself, as a filter does. The compiler would unfold that until the heap is full. */
const isRecursive = ({ type }: VariableDefinitionNode) =>
  bytesOfInput(typeFromAST(theSchema(), type)) === Infinity;

/** Recursive variables are coerced by `graphql`, and pass through the compiled code as JSON. */
export function compile(document: DocumentNode, operation: OperationDefinitionNode): Code | undefined {
  const recursive = operation.variableDefinitions?.filter(isRecursive) ?? [];
  const plain = visit(document, {
    VariableDefinition: (node) =>
      recursive.includes(node) ? { ...node, type: AS_JSON, defaultValue: undefined } : false,
  });
  // Resolvers return plain values of the declared types. Tests hold interpreted answers to that, and REST's to the OpenAPI file.
  const compiled = compileQuery(theSchema(), plain, operation.name?.value, {
    disableLeafSerialization: true,
  });
  if (!isCompiledQuery(compiled)) return undefined;
  if (recursive.length === 0) return compiled.query;
  return (root, ctx, variables) => {
    const { coerced, errors } = getVariableValues(theSchema(), recursive, variables ?? {});
    return errors ? { errors } : compiled.query(root, ctx, { ...variables, ...coerced });
  };
}

/** A variable gets code for every field of its type, used or not; and twice in a list, for a lone value. */
function bytesOfInput(declared: GraphQLType | undefined, within: GraphQLType[] = []): number {
  const type = getNullableType(declared);
  if (isListType(type)) return 2 * bytesOfInput(type.ofType, within);
  if (!isInputObjectType(type)) return INPUT_VALUE_BYTES;
  if (within.includes(type)) return Infinity;
  return Object.values(type.getFields()).reduce(
    (sum, field) => sum + bytesOfInput(field.type, [...within, type]),
    INPUT_VALUE_BYTES,
  );
}

const lengthOf = (nodes: readonly ASTNode[] = []) =>
  nodes.reduce((sum, { loc }) => sum + (loc ? loc.end - loc.start : Infinity), 0);

/** An upper estimate of what a valid operation holds once it is compiled. The time to compile it grows alike. */
export function compiledBytes(document: DocumentNode, operation: OperationDefinitionNode): number {
  const schema = theSchema();
  const fragments = fragmentsOf(document);

  function ofSelections(
    set: SelectionSetNode | undefined,
    parent: GraphQLNamedType | undefined,
    path: number,
  ) {
    let bytes = 0;
    for (const node of set?.selections ?? []) {
      // A condition is repeated for all that lies under it.
      const conditioned = path + lengthOf(node.directives);
      if (node.kind !== Kind.FIELD) {
        const fragment = node.kind === Kind.FRAGMENT_SPREAD ? fragments.get(node.name.value) : node;
        const type = fragment?.typeCondition ? typeFromAST(schema, fragment.typeCondition) : parent;
        bytes += ofSelections(fragment?.selectionSet, type, conditioned);
        continue;
      }
      const field =
        isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[node.name.value] : undefined;
      const type = getNamedType(field?.type);
      const own = conditioned + (node.alias ?? node.name).value.length;
      const characters = own + lengthOf(node.arguments);
      const cases = isAbstractType(type) ? schema.getPossibleTypes(type).length : 1;
      bytes += (field?.resolve ?? node.selectionSet) ? RESOLVED_FIELD_BYTES : PLAIN_FIELD_BYTES;
      bytes += characters * CHARACTER_BYTES + cases * ofSelections(node.selectionSet, type, own);
    }
    return bytes;
  }

  return (operation.variableDefinitions ?? []).reduce(
    (sum, variable) =>
      sum +
      (isRecursive(variable) ? INPUT_VALUE_BYTES : bytesOfInput(typeFromAST(schema, variable.type))) *
        Math.ceil(lengthOf([variable]) / VARIABLE_CHARACTERS),
    ofSelections(operation.selectionSet, schema.getRootType(operation.operation) ?? undefined, 0),
  );
}
