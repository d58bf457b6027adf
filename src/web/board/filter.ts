import { useEffect, useState } from 'react';
import { read, readAll } from '../api/client';
import { graphql } from '../../client/graphql';
import type { Card } from './sync/documents';
import type { BoardRef } from './sync/load-board';

export interface Filter {
  text: string;
  assignees: string[];
  labels: string[];
  priorities: string[];
  milestones: string[];
  overdue: boolean;
}

export const NO_FILTER: Filter = {
  text: '',
  assignees: [],
  labels: [],
  priorities: [],
  milestones: [],
  overdue: false,
};

export const isFiltering = (filter: Filter) => JSON.stringify(filter) !== JSON.stringify(NO_FILTER);

export const isOverdue = ({ dueAt, status }: Card) =>
  status !== 'DONE' && dueAt !== null && Date.parse(dueAt) < Date.now();

const fold = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();

const anyOf = (wanted: string[], held: (string | null)[]) =>
  wanted.length === 0 || wanted.some((id) => held.includes(id));

/** A card must meet every kind of condition, and within a kind any one. */
export function matcher(filter: Filter, foundIds?: ReadonlySet<string>) {
  const words = fold(filter.text).split(/\s+/).filter(Boolean);
  const hasWords = (card: Card) => {
    const text = fold(`#${card.number} ${card.text}`);
    return words.every((word) => text.includes(word));
  };
  return (card: Card) =>
    anyOf(filter.assignees, [...card.assignedUserIds, ...card.assignedRoleIds]) &&
    anyOf(filter.labels, card.labelIds) &&
    anyOf(filter.priorities, [card.priority]) &&
    anyOf(filter.milestones, [card.milestoneId]) &&
    (!filter.overdue || isOverdue(card)) &&
    (words.length === 0 || foundIds?.has(card.id) || hasWords(card));
}

const SEARCH = graphql(`
  query SearchBoard($guildId: ID!, $projectId: ID!, $text: String!, $after: String) {
    guild(id: $guildId) {
      project(id: $projectId) {
        tasks(filter: { text: $text }, after: $after) {
          nodes {
            id
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

const TYPING_PAUSE_MS = 250;

/** Titles match as they are typed. The service adds the tasks whose description does, which the board does not hold. */
export function useSearch(ref: BoardRef, typed: string): ReadonlySet<string> | undefined {
  const text = typed.trim();
  const [found, setFound] = useState<{ text: string; ids: Set<string> }>();
  useEffect(() => {
    if (!text) return;
    let isWanted = true;
    const search = async () => {
      const tasks = await readAll(async (after) =>
        isWanted ? (await read(SEARCH, { ...ref, text, after })).guild?.project?.tasks : null,
      );
      if (isWanted) setFound({ text, ids: new Set(tasks.map(({ id }) => id)) });
    };
    // Without a connection, which the top bar reports, titles still match.
    const timer = setTimeout(() => void search().catch(() => undefined), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [ref, text]);
  return found?.text === text ? found.ids : undefined;
}
