import { Field, ID, Int, ObjectType, Root } from './decorators';
import { Long } from './scalars';

@ObjectType('How many of something the plan allows.')
class LimitType {
  @Field(() => Long, '`free`, and `perSeat` for each paid seat.') maximum!: number;
  @Field(() => Long, 'What the plan gives without seats.') free!: number;
  @Field(() => Long, 'What each paid seat adds.') perSeat!: number;
}

@ObjectType('A limit that the whole guild uses up.')
class QuotaType extends LimitType {
  @Field(() => Long, 'How much is used, the bin included. It can be above a maximum that was lowered.')
  current(@Root() quota: { count: () => number | Promise<number> }): number | Promise<number> {
    return quota.count();
  }
}

@ObjectType("What a guild's plan and seats allow.")
export class LimitsType {
  @Field(() => QuotaType, 'Projects, the default one included.') projects!: QuotaType;
  @Field(() => QuotaType, 'Topics.') topics!: QuotaType;
  @Field(() => QuotaType, 'Labels.') labels!: QuotaType;
  @Field(() => QuotaType, 'Milestones.') milestones!: QuotaType;
  @Field(() => QuotaType, 'Bytes of files and attachments.') storageBytes!: QuotaType;
  @Field(() => LimitType, 'Members, coworkers and roles assigned to one task.') taskAssignees!: LimitType;
  @Field(() => LimitType, 'Labels on one task or document.') labelsPerObject!: LimitType;
  @Field(() => LimitType, 'Invitees to one event.') eventInvitees!: LimitType;
  @Field(() => Int, 'How many members have a paid seat. The owner always does.') premiumSeats!: number;
  @Field(() => [ID], 'Those members.') premiumUserIds!: string[];
  @Field(() => Boolean, 'Whether only an operator assigns seats.') seatsAssignedByOperator!: boolean;
}
