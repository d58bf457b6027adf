import { type Permission as PermissionName, PERMISSIONS, PRESETS } from '../entities/permission';
import { enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { clearable, defaultable, id, idList } from './rules';

export const Permission = enumOf('Permission', 'One thing that a member may be allowed.', PERMISSIONS);
const Preset = enumOf('Preset', 'A set of permissions. Each includes those before it.', PRESETS);

@ObjectType('Permissions that hold in one project.')
class ProjectPermissionsType {
  @Field(() => ID, 'The project.') projectId!: string;
  @Field(() => [Permission], 'What is held there, beside anything held guild-wide.') permissions!: string[];
}

@ObjectType('What a user, a role or a team holds.')
export class PermissionSetType {
  @Field(() => ID, 'Whose they are.') subjectId!: string;
  @Field(() => [Permission], 'Held in every project that is not personal.') global!: string[];
  @Field(() => [ProjectPermissionsType], 'Held in single projects.') projects!: ProjectPermissionsType[];
  @Field(() => String, "The chat platform's bit field in decimal.") platformPermissions!: string;
}

@ObjectType('The direct grants of several subjects.')
export class PermissionMatrixType {
  @Field(() => [PermissionSetType], "Users' own grants.") users!: PermissionSetType[];
  @Field(() => [PermissionSetType], "Teams' grants.") teams!: PermissionSetType[];
  @Field(() => [PermissionSetType], "Roles' grants.") roles!: PermissionSetType[];
}

@InputType('Whose grants to read. With no list given, those of every subject that has any.')
export class PermissionMatrixInput {
  @Optional(() => [ID], 'Members.', defaultable(idList())) userIds?: string[];
  @Optional(() => [ID], 'Teams.', defaultable(idList())) teamIds?: string[];
  @Optional(() => [ID], 'Roles.', defaultable(idList())) roleIds?: string[];
  @Optional(() => ID, 'Keeps this project alone.', clearable(id)) projectId?: string | null;
}

@InputType('Exactly one of a user, a role and a team, guild-wide or in one project.')
export abstract class GrantTargetInput {
  @Optional(() => ID, 'A member.', clearable(id)) userId?: string | null;
  @Optional(
    () => ID,
    'A role. Those who manage members decide who is in it, and so who gets a personal project that is shared with it.',
    clearable(id),
  )
  roleId?: string | null;
  @Optional(
    () => ID,
    'A team. Those who manage members decide who is in it, and so who gets a personal project that is shared with it.',
    clearable(id),
  )
  teamId?: string | null;
  @Optional(() => ID, 'The project; guild-wide if left out.', clearable(id)) projectId?: string | null;
}

@InputType('One permission of one user, role or team.')
export class PermissionInput extends GrantTargetInput {
  @Field(() => Permission, 'The permission.') permission!: PermissionName;
}

@InputType('A preset for one user, role or team.')
export class PresetInput extends GrantTargetInput {
  @Field(() => Preset, "Replaces the subject's grants at that scope.") preset!: (typeof PRESETS)[number];
}
