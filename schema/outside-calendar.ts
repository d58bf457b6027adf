import { z } from 'zod';
import { ArgsType, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, defaultable, name } from './rules';
import { DateOrDateTime, DateTime } from './scalars';

@ObjectType("A member's calendar at another service, whose busy times block their slots. Only they see it.")
export class OutsideCalendarType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => String, 'The host in its address. The rest of that is a secret, and is never shown.')
  host!: string;
  @Field(() => DateTime, 'When it was last read with success.') readAt!: string;
  @Optional(() => String, 'Why the last try to read it failed. Its last copy still counts.') problem?: string;
}

@ObjectType('A stretch of time that is taken.')
export class BusyTimeType {
  @Field(() => DateTime, 'When it starts.') start!: string;
  @Field(() => DateTime, 'When it ends.') end!: string;
}

@ArgsType()
export class BusyRangeArgs {
  @Field(() => DateOrDateTime, 'Where the range begins.') start!: string;
  @Field(() => DateOrDateTime, 'Where it ends, within a year. A plain date includes that day.') end!: string;
}

const feedUrl = anyText(2000)
  .transform((text) => text.trim().replace(/^webcals?:/i, 'https:'))
  .pipe(z.url({ protocol: /^https?$/, normalize: true, error: 'must be an https or webcal address' }));

@InputType('A new outside calendar.')
export class OutsideCalendarCreateInput {
  @Field(() => String, 'Its iCalendar address, by `https` or `webcal`.', feedUrl) url!: string;
  @Optional(() => String, "Its name; by default the address's host.", defaultable(name)) name?: string;
}
