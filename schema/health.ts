import { z } from 'zod';
import { HEALTH_CATEGORIES, HEALTH_EVENT_TYPES, HEALTH_SEVERITIES, HEALTH_STATES } from '../entities/health';
import { connectionOf } from './common';
import { enumOf, Field, Float, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { clearable } from './rules';
import { DateTime } from './scalars';

const HealthCategory = enumOf(
  'HealthCategory',
  'The part of a workspace that an item is about.',
  HEALTH_CATEGORIES,
);
const HealthSeverity = enumOf(
  'HealthSeverity',
  'Whether something has stopped working, or may.',
  HEALTH_SEVERITIES,
);
const HealthState = enumOf(
  'HealthState',
  'Where an item stands. Only active ones are counted.',
  HEALTH_STATES,
);
const HealthStep = enumOf('HealthEventType', 'What happened to an item.', HEALTH_EVENT_TYPES);

@ObjectType('One kind of trouble in a guild.')
export class HealthItemType {
  @Field(() => ID, 'Its id, which is the same when it returns.') id!: string;
  @Field(() => String, 'The check that found it, such as `STORAGE_FULL`.') code!: string;
  @Field(() => HealthCategory, 'What it is about.') category!: string;
  @Field(() => HealthSeverity, 'How bad it is.') severity!: string;
  @Field(() => String, 'What is wrong.') title!: string;
  @Field(() => Int, 'How many files, keys or other things it concerns; 1 where there is nothing to count.')
  affectedCount!: number;
  @Field(() => String, 'What to do about it.') recommendedFix!: string;
  @Field(() => HealthState, 'Where it stands.') state!: string;
  @Field(() => DateTime, 'When it last opened.') firstSeenAt!: string;
  @Optional(() => DateTime, 'When it becomes active again, if it is snoozed.') snoozedUntil?: string;
}

@ObjectType('The active items of one category.')
class HealthGroupType {
  @Field(() => HealthCategory, 'The category.') category!: string;
  @Field(() => [HealthItemType], 'Its items, the critical ones first.') items!: HealthItemType[];
}

@ObjectType('The active items, counted by severity.')
class HealthCountsType {
  @Field(() => Int, 'How many are warnings.') warning!: number;
  @Field(() => Int, 'How many are critical.') critical!: number;
}

@ObjectType('What needs attention in a guild.')
export class WorkspaceHealthType {
  @Field(() => [HealthGroupType], 'The categories that have active items.') categories!: HealthGroupType[];
  @Field(() => HealthCountsType, 'How many items are active.') counts!: HealthCountsType;
  @Field(() => [HealthItemType], 'The items that are acknowledged or snoozed.') ignored!: HealthItemType[];
}

@ObjectType("One step in a health item's life.")
class HealthEventType {
  @Field(() => ID, 'The item.') itemId!: string;
  @Field(() => String, "The item's code.") code!: string;
  @Field(() => HealthStep, 'What happened.') type!: string;
  @Field(() => DateTime, 'When.') at!: string;
  @Optional(() => ID, 'Who did it; null if the service did.') actorId?: string;
}

export const HealthEventConnection = connectionOf('HealthEvent', () => HealthEventType);

export const MAX_SNOOZE_DAYS = 366;

@InputType(
  `How long to snooze an item: 24 hours unless one of the two is given, and ${MAX_SNOOZE_DAYS} days at most.`,
)
export class HealthSnoozeInput {
  @Optional(() => DateTime, 'Until this time.', clearable(z.string())) until?: string | null;
  @Optional(
    () => Float,
    'For this many hours.',
    clearable(
      z
        .number()
        .min(0.01)
        .max(MAX_SNOOZE_DAYS * 24),
    ),
  )
  hours?: number | null;
}
