import { ArgsType, Field, Float, ID, Int, ObjectType, Optional } from './decorators';
import { DateOrDateTime } from './scalars';

@ObjectType("One day in the guild's zone. The three states are counted at its end, or now for today.")
export class InsightDayType {
  @Field(() => String, 'The day, such as 2027-03-04.') date!: string;
  @Field(() => Int, 'How many tasks were to do.') todo!: number;
  @Field(() => Int, 'How many were in progress.') inProgress!: number;
  @Field(() => Int, 'How many were done.') done!: number;
  @Field(() => Int, 'How many were made that day.') created!: number;
  @Field(() => Int, 'How many were completed that day.') completed!: number;
  @Field(() => Float, 'The sum of the estimates of those to do and in progress.') openEffort!: number;
}

@ObjectType('The completions that took longer than the band before allows, and no longer than this one does.')
export class DurationBandType {
  @Optional(() => Int, 'Its upper end; null for the last band, which has none.') upToHours?: number;
  @Field(() => Int, 'How many there were.') count!: number;
}

@ObjectType('How long the tasks took that were completed in a range of days.')
export class DurationsType {
  @Field(() => Int, 'How many completions were measured.') count!: number;
  @Optional(() => Float, 'Half took no longer than this.') medianHours?: number;
  @Optional(() => Float, '85 % took no longer than this.') p85Hours?: number;
  @Field(() => [DurationBandType], 'How they are spread, from the shortest.') bands!: DurationBandType[];
}

@ObjectType('What burndown, flow and throughput charts are drawn from.')
export class InsightsType {
  @Field(() => [InsightDayType], 'Every day of the range, in order.') days!: InsightDayType[];
  @Field(() => DurationsType, 'From first being in progress to completion.') cycleTime!: DurationsType;
  @Field(() => DurationsType, 'From being made, or last repeated, to completion.') leadTime!: DurationsType;
}

@ArgsType()
export class InsightsArgs {
  @Optional(() => [ID], 'Keeps to these projects. All that are outside the bin if left out.') projectIds?:
    string[] | null;
  @Optional(() => ID, 'Keeps to the tasks that were in this milestone at the time.') milestoneId?:
    string | null;
  @Field(() => DateOrDateTime, 'The first day.') from!: string;
  @Field(() => DateOrDateTime, 'The last day, within two years.') to!: string;
}
