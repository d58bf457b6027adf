import { SEARCH_TYPES, type SearchType } from '../entities/search-entry';
import { connectionOf, PageArgs } from './common';
import { ArgsType, enumOf, Field, ID, ObjectType, Optional } from './decorators';

const SearchResultKind = enumOf('SearchResultKind', 'The kinds of record that search finds.', SEARCH_TYPES);

@ObjectType('A task, comment or document that matches a query.')
export class SearchResultType {
  @Field(() => SearchResultKind, 'What it is.') type!: string;
  @Field(() => ID, "The record's id.") id!: string;
  @Field(() => ID, 'Its project.') projectId!: string;
  @Optional(() => ID, 'The task itself, or the one that the comment is on.') taskId?: string;
  @Field(() => String, "The document's title or the task's text.") title!: string;
  @Field(() => String, 'Plain text from around the match.') snippet!: string;
}

export const SearchResultConnection = connectionOf('SearchResult', () => SearchResultType);

@ArgsType()
export class SearchArgs extends PageArgs {
  @Field(
    () => String,
    'Any text. Each of its words must begin a word of the record or, from three characters, be part of one. `#42` finds that task.',
  )
  query!: string;
  @Optional(() => ID, 'Keeps to one project.') projectId?: string | null;
  @Optional(() => [SearchResultKind], 'Keeps to these kinds.') types?: SearchType[] | null;
  @Optional(() => Boolean, 'Finds what holds any of the words, rather than all.') anyWord?: boolean | null;
}
