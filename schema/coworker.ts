import { ActorType } from './common';
import { enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, clearable, id, idList, name, uuid } from './rules';
import { DateTime } from './scalars';

export const CoworkerStatus = enumOf(
  'CoworkerStatus',
  'What keeps a coworker from its work. Without a sponsor it only answers mentions.',
  ['READY', 'NO_SPONSOR', 'NO_MODEL', 'DISABLED'],
);

@ObjectType('A persona under which a language model comments on tasks.', { implements: ActorType })
export class CoworkerType {
  @Field(() => ID, 'Its id, by which tasks are assigned to it.') id!: string;
  @Field(() => String, 'What it answers to, as `@name`.') name!: string;
  @Optional(() => String, 'Where it works.') department?: string;
  @Optional(() => String, 'How it writes.') commentStyle?: string;
  @Optional(() => String, 'What it knows about.') expertise?: string;
  @Optional(() => String, 'What else the model is told.') instructions?: string;
  @Field(() => Boolean, 'Whether it comments on every new task in its projects.') reviewNewTasks!: boolean;
  @Field(() => Boolean, 'Whether it comments at all.') enabled!: boolean;
  @Optional(() => ID, 'The member who pays for its reviews and assignments.') sponsorSeatId?: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

@ObjectType('A pro seat, which can sponsor a coworker.')
export class SponsorSeatType {
  @Field(() => ID, "The seat's id, which is its holder's.") id!: string;
  @Field(() => ID, 'Its holder.') userId!: string;
  @Field(() => String, "Its holder's name.") name!: string;
}

const coworkerName = name.refine(
  (text) => !text.trim().startsWith('@'),
  'must be given without the @ that mentions it',
);

@InputType('Changes to a coworker. What is left out is kept.')
export class CoworkerUpdateInput {
  @Optional(() => String, 'What it answers to, as `@name`.', coworkerName) name?: string;
  @Optional(() => String, 'Where it works.', clearable(anyText(200))) department?: string | null;
  @Optional(() => String, 'How it writes.', clearable(anyText(500))) commentStyle?: string | null;
  @Optional(() => String, 'What it knows about.', clearable(anyText(500))) expertise?: string | null;
  @Optional(() => String, 'What else the model is told.', clearable(anyText(4000))) instructions?:
    string | null;
  @Optional(() => [ID], 'Its projects; none for every project that is not personal.', idList(uuid))
  projectIds?: string[];
  @Optional(() => Boolean, 'Whether it comments on every new task in its projects.') reviewNewTasks?: boolean;
  @Optional(() => Boolean, 'Whether it comments at all.') enabled?: boolean;
  @Optional(() => ID, 'A member with a pro seat, who pays for its reviews and assignments.', clearable(id))
  sponsorSeatId?: string | null;
}

@InputType('A new coworker.')
export class CoworkerCreateInput extends CoworkerUpdateInput {
  @Field(() => String, 'What it answers to, as `@name`.', coworkerName) override name!: string;
}
