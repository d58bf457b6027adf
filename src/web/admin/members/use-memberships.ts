import type { Member } from '../../../client';
import { graphql } from '../../../client/graphql';
import { read, write } from '../../api/client';
import { catchUp } from '../../live/catch-up';
import { useWorkspace } from '../../live/workspace';
import { toggled } from '../../ui/picker';
import type { LiveGrants } from '../permissions/use-grants';
import { useChoices } from '../use-choices';

const GROUPS = graphql(`
  query MemberGroups($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      member(id: $id) {
        roleIds
        teamIds
      }
    }
  }
`);

export const SET_MEMBER = graphql(`
  mutation SetMember($guildId: ID!, $id: ID!, $input: MemberInput!) {
    memberSet(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

export interface Group {
  kind: 'role' | 'team';
  id: string;
  name: string;
  /** Says what outside the workspace decides who is in it. */
  follows?: string;
  /** A copy of a Discord role. The next poll would undo a change to it. */
  isCopy?: boolean;
}

/** Who is in which role and team. Taking oneself out of one may raise the `question` of `grants`. */
export function useMemberships(grants: LiveGrants) {
  const workspace = useWorkspace();
  const choices = useChoices<boolean>(() => catchUp(workspace));
  const keyOf = (memberId: string, { kind, id }: Group) => JSON.stringify([memberId, kind, id]);

  /** The API takes the whole list, and the page may be behind, so the change goes onto a fresh read. */
  async function save(id: string, group: Group, isIn: boolean) {
    const ref = { guildId: workspace.guild.id, id };
    const field = `${group.kind}Ids` as const;
    const member = (await read(GROUPS, ref)).guild?.member;
    if (!member) throw new Error('They are no longer a member.');
    await write(
      SET_MEMBER,
      { ...ref, input: { [field]: toggled(member[field], group.id, isIn) } },
      { repeatable: true },
    );
  }

  return {
    isIn: (member: Member, group: Group) =>
      choices.shown(keyOf(member.id, group), member[`${group.kind}Ids`].includes(group.id)),
    set(memberId: string, group: Group, isIn: boolean) {
      const isLeaving = !isIn && memberId === workspace.guild.me.id;
      grants.ask(isLeaving ? grants.warningForLeaving(group) : undefined, () =>
        choices.choose(keyOf(memberId, group), isIn, () => save(memberId, group, isIn)),
      );
    },
  };
}

export type Memberships = ReturnType<typeof useMemberships>;
