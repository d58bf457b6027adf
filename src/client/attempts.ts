import { RefusedError, TextConflictError } from './errors';
import { graphql } from './graphql';
import { mergeText } from './merge-text';
import type { Reader } from './reader';
import { DOCUMENT, TASK } from './records';
import { textOf } from './request';
import {
  ADD_COMMENT,
  type Attempt,
  type Base,
  CREATE_TASK,
  DELETE_TASK,
  MOVE_TASK,
  UPDATE_DOCUMENT,
  UPDATE_TASK,
  type Write,
} from './writes';

const TASK_TEXTS = graphql(
  `
    query TaskTexts($guildId: ID!, $id: ID!) {
      guild(id: $guildId) {
        record: task(id: $id) {
          ...Task
        }
      }
    }
  `,
  [TASK],
);

const DOCUMENT_TEXTS = graphql(
  `
    query DocumentTexts($guildId: ID!, $id: ID!) {
      guild(id: $guildId) {
        record: document(id: $id) {
          ...Document
          content
        }
      }
    }
  `,
  [DOCUMENT],
);

const MUTATIONS = {
  createTask: CREATE_TASK,
  updateTask: UPDATE_TASK,
  moveTask: MOVE_TASK,
  deleteTask: DELETE_TASK,
  addComment: ADD_COMMENT,
  updateDocument: UPDATE_DOCUMENT,
};

type Texts = { version: number } & Record<string, unknown>;

/** Whether the write changes a text that someone else may have changed too. */
export const editsText = (write: Write): write is Write & { base: Base } =>
  'base' in write && Object.keys(write.base).length > 0;

export async function readRecord(reader: Reader, { kind, recordId: id }: Write): Promise<Texts> {
  const { record } = await (kind === 'updateTask'
    ? reader.guild(TASK_TEXTS, { id })
    : reader.guild(DOCUMENT_TEXTS, { id }));
  if (record) return record;
  throw new RefusedError({ message: 'It has been deleted.', extensions: { code: 'NOT_FOUND' } });
}

function merged(input: Record<string, unknown>, base: Base, current: Texts) {
  const texts = Object.entries(base).map(([field, from]) => {
    const [mine, theirs] = [(input[field] ?? '') as string, (current[field] ?? '') as string];
    const text = mergeText(from ?? '', mine, theirs);
    if (text === undefined) throw new TextConflictError(field, mine, theirs);
    return [field, text] as const;
  });
  return { ...input, ...Object.fromEntries(texts), expectedVersion: current.version };
}

/**
 * The request for a write. Text is merged with `known`, or else with what the service now has, and is sent against that
 * version. Every attempt has the write's own key, which a refusal does not use up, so two tabs save it once.
 */
export async function attemptOf(write: Write, reader: Reader, known?: Texts): Promise<Attempt> {
  const attempt = { key: write.id, sentAt: Date.now() };
  if (write.kind === 'mutate') return { ...attempt, query: write.query, variables: write.variables };

  const query = textOf(MUTATIONS[write.kind]);
  const target = write.kind === 'createTask' ? { projectId: write.projectId } : { id: write.recordId };
  const variables = { guildId: reader.guildId, ...target, input: 'input' in write ? write.input : undefined };
  if (!editsText(write)) return { ...attempt, query, variables };

  // The copy may be behind the text that the edit began from, so only a read can show a conflict.
  const isUnchanged = known && Object.entries(write.base).every(([field, text]) => known[field] === text);
  const current = isUnchanged ? known : await readRecord(reader, write);
  const input = merged({ ...variables.input }, write.base, current);
  return { ...attempt, query, variables: { ...variables, input } };
}
