import { Task } from '../../../../entities/task';
import { fieldsIn } from '../../../../schema/input';
import { TaskFieldsInput } from '../../../../schema/task-inputs';
import { invalid } from '../../../platform/errors';
import { changesTo, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { readTimes } from '../../text/parse-times';

/** Choosing one kind of repeat ends the other. */
function readRepeat(input: TaskFieldsInput, stored?: Task) {
  const rule = { repeatDaysInterval: input.repeatDaysInterval, repeatAtDayOfMonth: input.repeatAtDayOfMonth };
  const { repeatDaysInterval, repeatAtDayOfMonth } = stored ? changesTo(stored, rule) : rule;
  if (repeatDaysInterval && repeatAtDayOfMonth) {
    throw invalid('repeatAtDayOfMonth', 'cannot be set together with an interval of days');
  }
  return {
    repeatDaysInterval: repeatAtDayOfMonth ? null : repeatDaysInterval,
    repeatAtDayOfMonth: repeatDaysInterval ? null : repeatAtDayOfMonth,
  };
}

/** The input's own fields as they are stored. One that the entity lacks does not compile. */
export function readTaskFields(
  tx: GuildTransaction,
  input: TaskFieldsInput,
  stored?: Task,
): Pick<Patch<Task>, keyof TaskFieldsInput> {
  const repeat = readRepeat(input, stored);
  return { ...readTimes(Task, fieldsIn(TaskFieldsInput, input), tx.zone), ...repeat };
}
