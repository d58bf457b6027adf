import { Entity } from '@mikro-orm/core';
import { Text } from './columns';
import { References } from './references';
import { User } from './user';

/** Kept apart from the user, so that no read of a user can carry it along. */
@Entity({ tableName: 'passwords' })
export class Password {
  @Text({ primary: true }) @References(() => User) userId!: string;
  @Text() hash!: string;
}
