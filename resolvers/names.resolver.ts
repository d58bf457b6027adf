import type { Change } from '../entities/change';
import type { Comment } from '../entities/comment';
import type { Document } from '../entities/document';
import type { Task } from '../entities/task';
import type { Ticket } from '../entities/ticket';
import { ChangeType, HistoryEntryType } from '../schema/change';
import { CommentType } from '../schema/comment';
import { Ctx, FieldResolver, Resolver, Root } from '../schema/decorators';
import { DocumentType } from '../schema/document';
import { TaskType } from '../schema/task';
import { TicketType } from '../schema/ticket';
import type { Context } from '../src/domain/kernel/context';
import { isImportedAuthor } from '../src/domain/transfer/writer/authors';
import { actorNameOf, nameOf } from './actors';

// Whoever wrote something keeps a name after leaving.

const Name = (who: string) =>
  FieldResolver(() => String, `The name of ${who}, also once they have left.`, { nullable: true });

const IsImported = (name: string) =>
  FieldResolver(
    () => Boolean,
    `Whether \`${name}\` is only a name from an imported file, with no account behind it.`,
  );

@Resolver(() => TaskType)
export class TaskNameResolver {
  @Name('whoever made it')
  creatorName(@Ctx() ctx: Context, @Root() task: Task) {
    return nameOf(ctx, task.guildId, task.creatorId);
  }

  @IsImported('creatorName')
  creatorIsImported(@Root() task: Task) {
    return isImportedAuthor(task.creatorId);
  }
}

@Resolver(() => CommentType)
export class CommentNameResolver {
  @Name('whoever wrote it')
  authorName(@Ctx() ctx: Context, @Root() comment: Comment) {
    return nameOf(ctx, comment.guildId, comment.authorId);
  }

  @IsImported('authorName')
  isImported(@Root() comment: Comment) {
    return isImportedAuthor(comment.authorId);
  }
}

@Resolver(() => DocumentType)
export class DocumentNameResolver {
  @Name('whoever made it')
  creatorName(@Ctx() ctx: Context, @Root() document: Document) {
    return nameOf(ctx, document.guildId, document.creatorId);
  }
}

@Resolver(() => TicketType)
export class TicketNameResolver {
  @Name('whoever entered it')
  creatorName(@Ctx() ctx: Context, @Root() ticket: Ticket) {
    return nameOf(ctx, ticket.guildId, ticket.creatorId);
  }
}

@Resolver(() => ChangeType)
export class ChangeNameResolver {
  @Name('whoever did it')
  actorName(@Ctx() ctx: Context, @Root() change: Change) {
    return actorNameOf(ctx, change.guildId, change.actorId);
  }
}

@Resolver(() => HistoryEntryType)
export class HistoryEntryNameResolver {
  @Name('whoever did it')
  actorName(@Ctx() ctx: Context, @Root() entry: Change) {
    return actorNameOf(ctx, entry.guildId, entry.actorId);
  }
}
