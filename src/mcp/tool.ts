import type { ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Session } from './session';

/** What a tool does to the workspace. Clients go by this to decide when to ask their user first. */
export const EFFECTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true },
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: false },
  overwrites: { readOnlyHint: false, destructiveHint: true, idempotentHint: false },
  removes: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
} satisfies Record<string, ToolAnnotations>;

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  effect: keyof typeof EFFECTS;
  input: Shape;
  /** Its arguments' names by the schema's, where a refusal would otherwise name a field that the tool does not have. */
  names?: Record<string, string>;
  run(input: z.output<z.ZodObject<Shape>>, session: Session): Promise<object>;
}

/** Types `run` from `input`. */
export const defineTool = <Shape extends z.ZodRawShape>(tool: Tool<Shape>) => tool as unknown as Tool;

/** What a record is called by: a name, an id, a number or an address. */
export const reference = z.string().trim().min(1).max(2000);
export const references = z.array(reference).max(50);
export const taskReference = z.union([reference, z.int()]);

export const workspace = reference
  .optional()
  .describe('Its name or id. Leave it out if the user has only one.');

export const paging = {
  limit: z.int().min(1).max(100).default(25),
  cursor: z
    .string()
    .optional()
    .describe('The `next_cursor` of the page before, with the same other arguments.'),
};
