import type { Guild } from '../../../client';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { useChangeCount } from '../../live/workspace';
import { byName } from '../../ui/by-name';

const ROLES = graphql(`
  query Roles($guildId: ID!, $maySeeDiscord: Boolean!) {
    signInOptions {
      providers {
        id
        name
      }
    }
    guild(id: $guildId) {
      roles {
        id
        name
        followsGroup
        platformPermissions
      }
      discord @include(if: $maySeeDiscord) {
        roles {
          id
        }
      }
    }
  }
`);

/** The roles, `@everyone` first, each with what it follows outside the workspace. */
export function useRoles({ id: guildId, myPermissions }: Guild) {
  const revision = useChangeCount(({ type }) => type.startsWith('role.') || type === 'guild.updated');
  const reading = useRead(
    ROLES,
    { guildId, maySeeDiscord: myPermissions.includes('MANAGE_SETTINGS') },
    revision,
  );
  const { guild, signInOptions } = reading.data ?? {};
  const provider = signInOptions?.providers.find(({ id }) => id === 'OIDC')?.name;
  const copiedIds = new Set(guild?.discord?.roles.map(({ id }) => id));

  const roles = (guild?.roles ?? [])
    .toSorted((a, b) => Number(b.id === guildId) - Number(a.id === guildId) || byName(a, b))
    .map((role) => {
      const isCopy = copiedIds.has(role.id);
      const ofGroup = role.followsGroup ? `Follows its group in ${provider ?? 'single sign-on'}` : undefined;
      return {
        ...role,
        kind: 'role' as const,
        isCopy,
        follows: isCopy ? 'Follows the Discord server' : ofGroup,
      };
    });
  return { reading, roles, provider };
}

export type RoleDetails = ReturnType<typeof useRoles>['roles'][number];
