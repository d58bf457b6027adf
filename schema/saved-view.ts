import { z } from 'zod';
import { type SavedView, VIEW_GROUPINGS, VIEW_LAYOUTS } from '../entities/saved-view';
import { connectionOf, Direction, PageArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { clearable, id, name } from './rules';
import { DateTime, Json } from './scalars';
import { TaskFilter, TaskOrder } from './task-filter';

const ViewLayout = enumOf('ViewLayout', 'How a view shows its tasks.', VIEW_LAYOUTS);
const ViewGrouping = enumOf('ViewGrouping', 'What a list puts its tasks under.', VIEW_GROUPINGS);

// Its conditions are checked as a list would check them.
const filter = z.custom<TaskFilter>(
  (given) => given !== null,
  'cannot be null: an empty one keeps every task',
);

@ObjectType("A filter with an order and a layout: a member's own, or shared in a project.")
export class SavedViewType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Optional(() => ID, 'The project that it keeps to; null for one across projects.') projectId?: string;
  @Field(() => Json, 'A `TaskFilter`, as it can be sent again.') filter!: object;
  @Field(() => TaskOrder, 'What its tasks are ordered by.') orderBy!: string;
  @Field(() => Direction, 'In which direction.') direction!: string;
  @Field(() => ViewLayout, 'How they are shown.') layout!: string;
  @Field(() => ViewGrouping, 'What a page groups them by, as a list.') groupBy!: string;
  @Field(() => ID, 'Who made it.') creatorId!: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

export const SavedViewConnection = connectionOf('SavedView', () => SavedViewType);

@ArgsType()
export class SavedViewListArgs extends PageArgs {
  @Optional(() => ID, "Keeps to one project's.") projectId?: string | null;
}

@InputType('Changes to a saved view. What is left out is kept.')
export class SavedViewUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => ID, 'The project that it keeps to; null for all.', clearable(id)) projectId?: string | null;
  @Optional(() => Boolean, 'Whether all who see its project see it.') shared?: boolean;
  @Optional(() => TaskFilter, 'Which tasks. `assignedToMe` means whoever looks.', filter)
  filter?: TaskFilter;
  @Optional(() => TaskOrder, 'What its tasks are ordered by.') orderBy?: SavedView['orderBy'];
  @Optional(() => Direction, 'In which direction.') direction?: SavedView['direction'];
  @Optional(() => ViewLayout, 'How they are shown.') layout?: SavedView['layout'];
  @Optional(() => ViewGrouping, 'What a page groups them by, as a list.') groupBy?: SavedView['groupBy'];
}

@InputType('A new saved view.')
export class SavedViewCreateInput extends SavedViewUpdateInput {
  @Field(() => String, 'Its name.', name) override name!: string;
}
