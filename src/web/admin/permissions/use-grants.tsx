import { useMemo, useState } from 'react';
import type { Permission, Project } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { useRead } from '../../api/use-read';
import { useChangeCount, useLive, useWorkspace } from '../../live/workspace';
import { Dialog } from '../../ui/dialog';
import { Form } from '../../ui/form';
import { useChoices } from '../use-choices';
import { permissionsOf, type Preset } from './catalogue';
import { type Grants, keyOf, NO_GRANTS, type Standing, type Subject } from './holdings';
import { type Warning, warningFor, warningForDemoting, warningForLeaving } from './warnings';

const HELD = graphql(`
  fragment Held on PermissionSet {
    subjectId
    global
    platformPermissions
    projects {
      projectId
      permissions
    }
  }
`);

const GRANTS = graphql(
  `
    query Grants($guildId: ID!, $projectId: ID, $mayManage: Boolean!) {
      guild(id: $guildId) {
        roles {
          id
          platformPermissions
        }
        permissionMatrix(input: { projectId: $projectId }) @include(if: $mayManage) {
          users {
            ...Held
          }
          roles {
            ...Held
          }
          teams {
            ...Held
          }
        }
      }
    }
  `,
  [HELD],
);

const GRANT = graphql(`
  mutation Grant($guildId: ID!, $input: PermissionInput!) {
    permissionGrant(guildId: $guildId, input: $input)
  }
`);

const REVOKE = graphql(`
  mutation Revoke($guildId: ID!, $input: PermissionInput!) {
    permissionRevoke(guildId: $guildId, input: $input)
  }
`);

const APPLY_PRESET = graphql(`
  mutation ApplyPreset($guildId: ID!, $input: PresetInput!) {
    permissionPresetApply(guildId: $guildId, input: $input)
  }
`);

// Under a key that was kept for a lost answer, granting again after a revoke would be taken for a repeat.
const EACH_TIME = { repeatable: true };

/** Who holds what in a project or the whole workspace, live, with the means to change it. Draw its `question`. */
export function useGrants(project?: Project) {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [guildId, projectId] = [guild.id, project?.id];
  const mine = (project ?? guild).myPermissions;
  const mayManage = mine.includes('MANAGE_PERMISSIONS');
  const revision = useChangeCount(({ type }) => /^(grant|role|team|member)\./.test(type));
  const reading = useRead(GRANTS, { guildId, projectId, mayManage }, revision);
  const choices = useChoices<readonly Permission[]>(reading.reload);
  const [asked, setAsked] = useState<Warning & { goOn: () => void }>();

  const found = reading.data?.guild;
  const stored = useMemo(() => {
    const all = new Map<string, Grants>();
    for (const { id, platformPermissions } of found?.roles ?? [])
      all.set(keyOf({ kind: 'role', id }), { ...NO_GRANTS, platformPermissions });
    for (const kind of ['user', 'role', 'team'] as const)
      for (const set of found?.permissionMatrix?.[`${kind}s`] ?? [])
        all.set(keyOf({ kind, id: set.subjectId }), set);
    return all;
  }, [found]);

  const grantsOf = (subject: Subject) => stored.get(keyOf(subject)) ?? NO_GRANTS;
  function ownOf(subject: Subject) {
    const { global, projects } = grantsOf(subject);
    const here = project ? projects.find((held) => held.projectId === projectId)?.permissions : global;
    return choices.shown(keyOf(subject), here ?? []);
  }
  const { members, roles, teams } = workspace;
  const standing: Standing = { guild, project, members, roles, teams, grantsOf, ownOf };

  const myId = guild.me.id;
  const areOpen = mayManage && !!found?.permissionMatrix;

  function ask(warning: Warning | undefined, goOn: () => void) {
    if (warning) setAsked({ ...warning, goOn });
    else goOn();
  }
  const change = (subject: Subject, next: readonly Permission[], send: () => Promise<unknown>) =>
    ask(warningFor(standing, myId, subject, next), () => choices.choose(keyOf(subject), next, send));
  const targetOf = ({ kind, id }: Subject) => ({ projectId, [`${kind}Id`]: id });

  const close = () => setAsked(undefined);
  return {
    ...{ reading, standing, mine, ask },
    /** Whether the grants are read, and the member may change them. */
    areOpen,
    warningForLeaving: (group: Subject) => warningForLeaving(standing, myId, group, areOpen),
    warningForDemoting: (role: Subject) => warningForDemoting(standing, myId, role),
    set(subject: Subject, permission: Permission, isGranted: boolean) {
      const others = ownOf(subject).filter((held) => held !== permission);
      const variables = { guildId, input: { ...targetOf(subject), permission } };
      if (isGranted) change(subject, [...others, permission], () => write(GRANT, variables, EACH_TIME));
      else change(subject, others, () => write(REVOKE, variables, EACH_TIME));
    },
    applyPreset: (subject: Subject, preset: Preset) =>
      change(subject, permissionsOf(preset), () =>
        write(APPLY_PRESET, { guildId, input: { ...targetOf(subject), preset } }, EACH_TIME),
      ),
    question: asked && (
      <Dialog title={asked.title} onClose={close}>
        <Form
          submit={asked.confirm}
          look="danger"
          cancel="Go back"
          onCancel={close}
          onSubmit={() => [asked.goOn(), close()]}
        >
          <p className="muted">{asked.text}</p>
        </Form>
      </Dialog>
    ),
  };
}

export type LiveGrants = ReturnType<typeof useGrants>;
