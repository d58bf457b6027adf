import type { Change } from '../entities/change';
import type { Comment } from '../entities/comment';
import type { Document } from '../entities/document';
import type { Label } from '../entities/label';
import type { Task } from '../entities/task';
import type { Ticket } from '../entities/ticket';
import { FieldChangeType, HistoryEntryType } from '../schema/change';
import { CommentType } from '../schema/comment';
import { Ctx, FieldResolver, Resolver, Root } from '../schema/decorators';
import { DocumentType } from '../schema/document';
import { LabelType } from '../schema/label';
import { SubtaskType, TaskType } from '../schema/task';
import { TicketType } from '../schema/ticket';
import { fieldsFor } from '../src/domain/changes/read-changes';
import type { Context } from '../src/domain/kernel/context';
import { LONG_FIELDS } from '../src/domain/kernel/long-text';
import { reading } from '../src/domain/kernel/read';

// Long text is read only when it is selected.

@Resolver(() => TaskType)
export class TaskTextResolver {
  @FieldResolver(() => String, 'More about it.', { nullable: true })
  description(@Ctx() ctx: Context, @Root() task: Task) {
    return LONG_FIELDS.taskDescription(ctx, task);
  }

  @FieldResolver(() => [SubtaskType], 'Its checklist.')
  subtasks(@Ctx() ctx: Context, @Root() task: Task) {
    return LONG_FIELDS.subtasks(ctx, task);
  }
}

@Resolver(() => CommentType)
export class CommentTextResolver {
  @FieldResolver(() => String, 'What it says.')
  text(@Ctx() ctx: Context, @Root() comment: Comment) {
    return LONG_FIELDS.commentText(ctx, comment);
  }
}

@Resolver(() => HistoryEntryType)
export class HistoryTextResolver {
  @FieldResolver(() => [FieldChangeType], 'The fields that an update changed.')
  fields(@Ctx() ctx: Context, @Root() entry: Change) {
    const judge = (fields: Change['fields']) =>
      fields.some(({ fromSeenBy, toSeenBy }) => fromSeenBy ?? toSeenBy)
        ? reading(ctx, entry.guildId, (reader) => fieldsFor(reader, fields))
        : fields;
    const fields = LONG_FIELDS.changedFields(ctx, entry);
    return fields instanceof Promise ? fields.then(judge) : judge(fields);
  }
}

@Resolver(() => DocumentType)
export class DocumentTextResolver {
  @FieldResolver(() => String, 'Its text, in Markdown.')
  content(@Ctx() ctx: Context, @Root() document: Document) {
    return LONG_FIELDS.documentContent(ctx, document);
  }
}

@Resolver(() => LabelType)
export class LabelTextResolver {
  @FieldResolver(() => String, 'What it means.', { nullable: true })
  description(@Ctx() ctx: Context, @Root() label: Label) {
    return LONG_FIELDS.labelDescription(ctx, label);
  }
}

@Resolver(() => TicketType)
export class TicketTextResolver {
  @FieldResolver(() => String, 'The details.', { nullable: true })
  description(@Ctx() ctx: Context, @Root() ticket: Ticket) {
    return LONG_FIELDS.ticketDescription(ctx, ticket);
  }
}
