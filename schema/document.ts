import { z } from 'zod';
import { BinPageArgs, connectionOf } from './common';
import { ArgsType, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { anyText, clearable, idList, ignoreNull, name, uuid } from './rules';
import { DateTime } from './scalars';

@ObjectType("A named group of a project's documents.")
export class TopicType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'Its project.') projectId!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => Boolean, 'Whether it is in the bin.') inBin!: boolean;
  @Optional(() => DateTime, 'When the bin will purge it.') deleteAt?: string;
}

export const TopicConnection = connectionOf('Topic', () => TopicType);

@ObjectType('A page of Markdown in a project.')
export class DocumentType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'Its project.') projectId!: string;
  @Optional(() => ID, 'Its topic.') topicId?: string;
  @Field(() => Int, 'Rises with every change.') version!: number;
  @Field(() => String, 'Its title.') title!: string;
  @Field(() => [ID], "Its labels' ids.") labelIds!: string[];
  @Field(() => Boolean, 'Whether anyone with its address can read it.') isPublic!: boolean;
  @Field(() => Boolean, 'Whether it is in the bin.') inBin!: boolean;
  @Optional(() => DateTime, 'When the bin will purge it.') deleteAt?: string;
  @Field(() => ID, 'Who made it.') creatorId!: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
  @Field(() => DateTime, 'When it last changed.') updatedAt!: string;
}

export const DocumentConnection = connectionOf('Document', () => DocumentType);

@ObjectType("A document's title and text as one author left them, with up to ten minutes of saves.")
export class DocumentRevisionType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => Int, "The document's version after the last of the saves.") version!: number;
  @Field(() => String, 'The title then.') title!: string;
  @Field(() => Int, "The text's length in bytes.") size!: number;
  @Optional(() => ID, 'Who saved it; null for an old text whose author is not known.') authorId?: string;
  @Field(() => DateTime, 'When the last of the saves was made.') savedAt!: string;
}

@ObjectType('A published document, as anyone may read it.')
export class PublicDocumentType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its title, as plain text.') title!: string;
  @Field(() => String, 'Its Markdown as HTML. Raw HTML in the source is escaped.') html!: string;
  @Field(() => DateTime, 'When it last changed.') updatedAt!: string;
}

@ArgsType()
export class TopicListArgs extends BinPageArgs {
  @Optional(() => ID, 'Keeps to one project.') projectId?: string | null;
}

@ArgsType()
export class DocumentListArgs extends TopicListArgs {
  @Optional(() => ID, 'Keeps to one topic.') topicId?: string | null;
  @Optional(() => ID, 'Keeps to those with this label.') labelId?: string | null;
}

@InputType('A new topic.')
export class TopicCreateInput {
  @Field(() => String, 'Its name.', name) name!: string;
  @Field(() => ID, 'Its project, or `default`.') projectId!: string;
  @Optional(() => Boolean, 'Whether it starts in the bin.') inBin?: boolean;
}

@InputType('Changes to a topic. What is left out is kept.')
export class TopicUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => ID, 'The project to move it to, with its documents.') projectId?: string;
  @Optional(() => Boolean, 'Bins or restores it, with its documents.') inBin?: boolean;
}

const content = anyText(500_000);
const labelIds = idList(uuid);

@InputType('A new document.')
export class DocumentCreateInput {
  @Field(() => ID, 'Its project, or `default`.') projectId!: string;
  @Field(() => String, 'Its title.', name) title!: string;
  @Field(() => String, 'Its text, in Markdown. It may be empty.', content) content!: string;
  @Optional(() => ID, 'A topic of the project.', clearable(uuid)) topicId?: string | null;
  @Optional(() => [ID], 'Its labels.', labelIds) labelIds?: string[];
  @Optional(() => Boolean, 'Whether anyone with its address can read it.') isPublic?: boolean;
  @Optional(() => Boolean, 'Whether it starts in the bin.') inBin?: boolean;
}

@InputType('Changes to a document. What is left out is kept.')
export class DocumentUpdateInput {
  @Optional(() => ID, 'The project to move it to. It leaves its topic.') projectId?: string;
  @Optional(() => String, 'Its title.', name) title?: string;
  @Optional(() => String, 'Its text, in Markdown.', content) content?: string;
  @Optional(() => ID, 'A topic of its project; null for none.', clearable(uuid)) topicId?: string | null;
  @Optional(() => [ID], 'All its labels.', labelIds) labelIds?: string[];
  @Optional(() => [ID], 'Labels to add.', labelIds) addLabelIds?: string[];
  @Optional(() => [ID], 'Labels to take off.', labelIds) removeLabelIds?: string[];
  @Optional(() => Boolean, 'Whether anyone with its address can read it.') isPublic?: boolean;
  @Optional(() => Boolean, 'Bins or restores it.') inBin?: boolean;
  @Optional(() => Int, 'Refuses the update unless the document is at this version.', ignoreNull(z.int()))
  expectedVersion?: number;
}
