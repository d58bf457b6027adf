import type { Row } from '../../../../entities/columns';
import { Member } from '../../../../entities/member';
import type { Notification } from '../../../../entities/notification';
import { Transaction } from '../../../platform/database/database';
import { newId } from '../../../platform/ids';
import type { Job } from '../../kernel/background';
import { batchesOf } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import { eachGivingWay } from '../../kernel/slices';
import { Mentions } from '../../text/mentions';
import { hasChatBot } from './chat-notices';
import { announceInboxes } from './follow-inbox';
import { claimMessages, findMentionable, type FollowedTask, insertNotifications } from './news.sql';

/** What happened: a notification without its recipient. */
export type News = Pick<Notification, 'kind' | 'key' | 'batch' | 'at' | 'actorId'> &
  Partial<
    Pick<Notification, 'particulars' | 'taskId' | 'documentId' | 'eventId' | 'bookingId' | 'commentId'>
  >;

/** One member's notifications of one batch. */
export interface Message {
  guildId: string;
  userId: string;
  batch: string;
}

const ROWS_A_STATEMENT = 2000;

export const isAmong = (member: Row<Member>, userIds: string[], roleIds: string[]) =>
  userIds.includes(member.id) || roleIds.some((id) => id === member.guildId || member.roleIds.includes(id));

/** Finds who is to be told, and stores their notifications. Doing so twice stores nothing more. */
export class Notifier {
  private readonly batches = new Set<string>();
  private readonly unstored: (News & { id: string; userId: string })[] = [];
  private everyone?: Row<Member>[];
  private mentions?: Mentions<{ id: string; name: string }>;
  private readonly named = new Map<string, Row<Member> | undefined>();

  constructor(readonly system: Reader) {}

  /** The members who are named, in person or by role. */
  async membersAmong(userIds: string[], roleIds: string[] = []): Promise<Row<Member>[]> {
    if (roleIds.length > 0) {
      this.everyone ??= await this.system.all(Member);
      return this.everyone.filter((member) => isAmong(member, userIds, roleIds));
    }
    const unknown = userIds.filter((id) => !this.named.has(id));
    for (const id of unknown) this.named.set(id, undefined);
    for (const member of await this.system.byIds(Member, unknown)) this.named.set(member.id, member);
    return [...new Set(userIds)].flatMap((id) => this.named.get(id) ?? []);
  }

  /** A task's assignees and watchers, and any `others`, unless they have muted it. */
  async followersOf(task: FollowedTask, others: string[] = []): Promise<Row<Member>[]> {
    const userIds = [...task.assignedUserIds, ...task.watcherIds, ...others];
    return (await this.membersAmong(userIds, task.assignedRoleIds)).filter(
      ({ id }) => !task.mutedBy.includes(id),
    );
  }

  async mentionedIn(text: string | null | undefined): Promise<Row<Member>[]> {
    if (!text?.includes('@')) return [];
    this.mentions ??= new Mentions(await findMentionable(this.system.sql, this.system.guildId), {
      firstNames: true,
    });
    return this.membersAmong(this.mentions.in(text).map(({ id }) => id));
  }

  /** Whether the member sees such records in the project, and that is outside the bin. */
  sees(
    member: Row<Member>,
    projectId: string,
    permission: 'VIEW_TASKS' | 'VIEW_DOCUMENTS' = 'VIEW_TASKS',
  ): boolean {
    const { directory } = this.system;
    return (
      directory.projects.get(projectId)?.inBin === false &&
      directory.accessOf(member).can(permission, projectId)
    );
  }

  /** Tells those of the members who pass the test. Whoever acted is never told. */
  async tell(members: Row<Member>[], news: News, passes: (member: Row<Member>) => boolean = () => true) {
    await eachGivingWay(this.system.guildId, members, (member) => {
      // A mention of oneself is stored without a notification, so that someone else's later edit is not taken for it.
      if ((member.id === news.actorId && news.kind !== 'MENTIONED') || !passes(member)) return;
      this.unstored.push({ ...news, id: newId(), userId: member.id });
      this.batches.add(news.batch);
    });
    if (this.unstored.length >= ROWS_A_STATEMENT) await this.store();
  }

  /** Tells those of the members who may see the task. */
  tellOf(task: FollowedTask, members: Row<Member>[], news: News) {
    return this.tell(members, { ...news, taskId: task.id }, (member) => this.sees(member, task.projectId));
  }

  /** Stores the rest, and queues one message for each member and batch that has had none. */
  async finish(messages: Pick<Job<Message>, 'enqueueAll'>): Promise<void> {
    if (this.batches.size === 0) return;
    await this.store();
    const { sql: own, guildId, guild, services } = this.system;
    const queue = async (sql: Transaction) => {
      const claimed = await claimMessages(sql, guildId, [...this.batches]);
      const reachable = claimed.filter(({ hasAddress }) => hasAddress || hasChatBot(services));
      if (guild.privateMessagesEnabled)
        await messages.enqueueAll(
          { sql, services },
          reachable.map(({ userId, batch }) => ({ guildId, userId, batch })),
        );
      sql.onCommit.push(() =>
        announceInboxes(this.system, [...new Set(claimed.map(({ userId }) => userId))]),
      );
    };
    await (own instanceof Transaction ? queue(own) : services.db.transaction(queue));
  }

  private async store(): Promise<void> {
    for (const some of batchesOf(this.unstored.splice(0), ROWS_A_STATEMENT))
      await insertNotifications(this.system.sql, this.system.guildId, JSON.stringify(some));
  }
}
