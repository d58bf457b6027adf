import { type DocumentNode, GraphQLError, parse, visit } from 'graphql';
import { LRUCache } from 'lru-cache';
import { invalid } from '../../platform/errors';
import { checkShape, MAX_TOKENS } from './document-shape';
import { InvalidDocument } from './errors';
import { Operation } from './operation';
import { inTurn } from './turns';
import { checkText } from './variables';

/** A longer document is not kept, and its errors have no `locations`, each of which takes a search of the text. */
export const LONG_DOCUMENT = 50_000;
const MAX_LOCATED_LINES = 2000;
/** A token, with the node and the location that are made of it. */
const TOKEN_BYTES = 400;
const OPERATION_BYTES = 2000;

/** A string of either kind, to keep, or a run of comments. */
const STRING_OR_COMMENTS = /("""[^]*?(?:(?<!\\)"""|$)|"(?:\\.|[^"\\\n\r])*"?)|(?:#[^\n\r]*[\t\n\r ,]*)+/g;

const recent = new LRUCache<string, Operation>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: ({ bytes }) => bytes,
});

function parseWithinLimits(text: string): DocumentNode {
  const isLong = text.length > LONG_DOCUMENT || text.split(/\r\n?|\n/).length > MAX_LOCATED_LINES;
  try {
    // The parser makes a token of each comment, and does not count those towards its limit.
    const source = isLong ? text.replace(STRING_OR_COMMENTS, '$1 ') : text;
    return parse(source, { maxTokens: MAX_TOKENS, noLocation: isLong });
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw invalid('query', 'is nested too deeply');
    throw new InvalidDocument([isLong ? new GraphQLError(error.message) : error]);
  }
}

/** What a parsed document holds. Its text counts thrice, at two bytes a character: as source, key and values. */
function bytesOf(document: DocumentNode, text: string): number {
  let tokens = document.loc ? 0 : MAX_TOKENS;
  for (let token = document.loc?.startToken ?? null; token; token = token.next) tokens++;
  return OPERATION_BYTES + tokens * TOKEN_BYTES + text.length * 6;
}

function prepare(text: string, name?: string | null): Operation {
  const document = parseWithinLimits(text);
  checkShape(document);
  visit(document, { StringValue: ({ value }) => checkText(value, ['query']) });
  return new Operation(document, name, { text, bytes: bytesOf(document, text) });
}

/** A client's operation, parsed, held to the limits and validated, or else found among the recent ones. */
export async function operationFrom(query: string, name?: string | null): Promise<Operation> {
  const characters = query.length + (name?.length ?? 0);
  if (characters > LONG_DOCUMENT) return inTurn(characters, () => prepare(query, name));
  const key = JSON.stringify([name, query]);
  return (
    recent.get(key) ??
    inTurn(characters, () => {
      // Copied, since a text that was cut from a longer one keeps all of that alive.
      const operation = recent.get(key) ?? prepare(structuredClone(query), name);
      recent.set(key, operation);
      return operation;
    })
  );
}
