import type { TadaDocumentNode } from 'gql.tada';
import type { AppError } from '../platform/errors';

/** One request's line to the schema, with the caller's own rights. It is all that a tool has. */
export interface Session {
  now: string;
  /** The service's public address, for links to its pages. */
  baseUrl: string;
  /** Throws an `AppError` when it is refused. A variable or a field that is `undefined` is left out. */
  execute<Data, Variables>(
    document: TadaDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data>;
  /** What the caller may be told of an error. A fault of ours is logged, and masked. */
  refusalOf(error: unknown): AppError;
  /** For the request log. */
  noteTool(name: string): void;
}
