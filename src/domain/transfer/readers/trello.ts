import { z } from 'zod';
import { instantOf, SECOND } from '../../../platform/clock';
import { groupBy } from '../../../platform/group-by';
import { validate } from '../../../platform/validation';
import type { ImportedLabel } from '../model';
import { type DraftBoard, draftTask, requireFewEnough } from './board/draft';
import { flag, isRecord, list, text, timesIn, wellFormed } from './json-records';
import type { Reading } from './tables/table-format';
import { counted, identityOf, quote } from './values/words';

const pos = z.coerce.number().catch(0);
const named = z.object({ id: text, name: text });
const member = z.object({ id: text, fullName: text, username: text });
const label = named.extend({ color: text });
const records = list(z.unknown());

const checklist = named.extend({
  idCard: text,
  pos,
  checkItems: list(z.object({ name: text, pos, state: text, due: text, idMember: text })),
});

const action = z.object({
  type: text,
  date: text,
  memberCreator: member.nullish(),
  data: z
    .object({
      text,
      card: named.nullish(),
      list: named.nullish(),
      listAfter: named.nullish(),
      board: named.nullish(),
    })
    .nullish(),
});

const customField = named.extend({
  options: list(z.object({ id: text, value: z.object({ text }).nullish() })),
});

const card = named.extend({
  desc: text,
  idList: text,
  pos,
  closed: flag,
  start: text,
  due: text,
  dueComplete: flag,
  dateCompleted: text,
  dateLastActivity: text,
  idLabels: list(z.string()),
  labels: list(label),
  idMembers: list(z.string()),
  badges: z.object({ comments: z.coerce.number().nullish() }).nullish(),
  attachments: list(z.object({ name: text, url: text })),
  customFieldItems: list(
    z.object({
      idCustomField: text,
      idValue: text,
      value: z.record(z.string(), z.coerce.string()).nullish(),
    }),
  ),
});

const board = z.object({
  name: text,
  lists: records,
  cards: records,
  labels: records,
  checklists: records,
  members: records,
  actions: records,
  customFields: records,
});

/** Trello's darker and lighter shades, such as `green_dark`, get the plain colour. */
const COLORS = new Map(
  Object.entries({
    green: '#61bd4f',
    yellow: '#f2d600',
    orange: '#ff9f1a',
    red: '#eb5a46',
    purple: '#c377e0',
    blue: '#0079bf',
    sky: '#00c2e0',
    lime: '#51e898',
    pink: '#ff78cb',
    black: '#344563',
  }),
);

/** A label may be only a colour. */
const labelOf = ({ name, color }: z.infer<typeof label>): ImportedLabel => ({
  name: name?.trim() || color?.replace('_', ' ') || 'no colour',
  color: COLORS.get(color?.split('_')[0] ?? '') ?? null,
});

const nameOf = (person: z.infer<typeof member> | null | undefined) =>
  person?.fullName || person?.username || null;
const byPosition = <T extends { pos: number }>(items: T[] = []) => items.toSorted((a, b) => a.pos - b.pos);
const byId = <T extends { id?: string | null }>(items: T[]) => new Map(items.map((item) => [item.id, item]));

/** An id begins with the second at which it was made. */
function createdAtOf(id: string | null | undefined, lastActivity: string | null): string | null {
  const at = /^[\da-f]{24}$/.test(id ?? '') && instantOf(parseInt(id?.slice(0, 8) ?? '', 16) * SECOND);
  return at && lastActivity && at > '2010' && at <= lastActivity ? at : null;
}

/** Two lists may have one name, and two columns may not. */
function withOwnNames<T extends { name?: string | null }>(lists: T[]) {
  const seen = new Map<string, number>();
  return lists.map((each) => {
    const name = each.name?.trim() || 'Untitled list';
    const times = (seen.get(identityOf(name)) ?? 0) + 1;
    seen.set(identityOf(name), times);
    return { ...each, name: times > 1 ? `${name} (${times})` : name };
  });
}

export const isTrello = (json: unknown) => isRecord(json) && ('cards' in json || 'idList' in json);

/** Reads a board, or a single card, which has its own checklists, members and actions. */
export function readTrello(json: unknown, reading: Reading): DraftBoard {
  const { problems } = reading;
  const isCard = isRecord(json) && !('cards' in json);
  const file = validate(board, isCard ? { ...json, cards: [json] } : json, 'file');
  requireFewEnough(file.cards.length);
  const times = timesIn(reading);

  const allLists = byPosition(wellFormed(file.lists, named.extend({ pos, closed: flag }), 'list', problems));
  const openLists = withOwnNames(allLists.filter(({ closed }) => !closed));
  const lists = byId([...allLists, ...openLists]);
  const labels = byId(wellFormed(file.labels, label, 'label', problems));
  const members = byId(wellFormed(file.members, member, 'member', problems));
  const customFields = byId(wellFormed(file.customFields, customField, 'custom field', problems));
  const checklists = groupBy(
    wellFormed(file.checklists, checklist, 'checklist', problems),
    ({ idCard }) => idCard,
  );
  // The newest come first.
  const allActions = wellFormed(file.actions, action, 'action', problems).reverse();
  const actions = groupBy(allActions, ({ data }) => data?.card?.id);
  const cards = byPosition(wellFormed(file.cards, card, 'card', problems));
  const isComment = ({ type }: z.infer<typeof action>) =>
    type === 'commentCard' || type === 'copyCommentCard';
  let missingComments = 0;

  const tasks = cards.map((each) => {
    const { id } = each;
    const where = each.name ? `card ${quote(each.name)}` : each.where;
    const own = (id && actions.get(id)) || [];
    const comments = own.filter(isComment);
    const ownChecklists = byPosition(id ? checklists.get(id) : []);
    const items = ownChecklists.flatMap(({ checkItems }) => byPosition(checkItems));
    const inList = lists.get(each.idList);
    const listInActions = own
      .flatMap(({ data }) => [data?.list, data?.listAfter])
      .findLast((seen) => seen?.id === each.idList);
    const updatedAt = times.instant(each.dateLastActivity, where);
    const lookUp = <T>(ids: string[], known: Map<unknown, T>, noun: string) =>
      ids.flatMap((wanted) => {
        if (!known.has(wanted))
          problems.add(where, `One of its ${noun} is not in the file, and was left out.`);
        return known.get(wanted) ?? [];
      });

    missingComments += Math.max(0, (each.badges?.comments ?? 0) - comments.length);
    if (ownChecklists.length > 1)
      problems.add(where, `Its ${ownChecklists.length} checklists became one, without their names.`);
    if (items.some(({ due, idMember }) => due ?? idMember))
      problems.add(where, "Its checklist's own dates and members were left out.");
    if (!inList && !listInActions) problems.add(where, 'The file does not name its list.');

    return draftTask(where, {
      key: id ?? null,
      title: each.name?.trim() ?? '',
      description: each.desc ?? '',
      column: (inList ?? listInActions)?.name ?? null,
      isArchived: Boolean(each.closed || inList?.closed),
      isDone: Boolean(each.dueComplete),
      startDate: times.dateOrInstant(each.start, where),
      deadline: times.dateOrInstant(each.due, where),
      createdAt: createdAtOf(id, updatedAt),
      updatedAt,
      completedAt: times.instant(each.dateCompleted, where),
      creatorName: nameOf(own.find(({ type }) => type === 'createCard')?.memberCreator),
      labels: (each.labels.length ? each.labels : lookUp(each.idLabels, labels, 'labels')).map(labelOf),
      assignees: lookUp(each.idMembers, members, 'members').map((person) => ({
        name: nameOf(person) ?? '',
        email: null,
      })),
      subtasks: items.map(({ name, state }) => ({ text: name ?? '', done: state === 'complete' })),
      attachments: each.attachments.map(({ name, url }) => ({ name: name ?? '', url: url ?? '' })),
      notes: each.customFieldItems.map(({ idCustomField, idValue, value }) => {
        const field = customFields.get(idCustomField);
        const option = field?.options.find((choice) => choice.id === idValue)?.value?.text;
        return { name: field?.name ?? 'Custom field', text: option ?? Object.values(value ?? {}).join() };
      }),
      comments: comments.map(({ data, date, memberCreator }) => ({
        text: data?.text ?? '',
        authorName: nameOf(memberCreator),
        createdAt: times.instant(date, where),
      })),
    });
  });

  const known = byId(cards);
  const strays = allActions.filter((each) => isComment(each) && !known.has(each.data?.card?.id)).length;
  if (strays)
    problems.addForFile(`Left out: ${counted(strays, 'comment')} on cards that are not in the file.`);
  if (missingComments)
    problems.addForFile(
      `The export lacks ${counted(missingComments, 'comment')}. Trello exports only a board's newest 1,000 actions.`,
    );
  return {
    name: (isCard ? allActions.findLast(({ data }) => data?.board)?.data?.board?.name : file.name) ?? null,
    columns: openLists.map(({ name }) => name),
    // Each board has six nameless labels, used or not.
    labels: [...labels.values()].filter(({ name }) => name?.trim()).map(labelOf),
    tasks,
  };
}
