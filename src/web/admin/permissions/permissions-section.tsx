import { Building2, Lock, SquareKanban } from 'lucide-react';
import { useSearchParams } from 'wouter';
import type { Project } from '../../../client';
import { Section, type WorkspaceProps } from '../../account/section';
import { useLive, useWorkspace } from '../../live/workspace';
import { Button } from '../../ui/button';
import { Choice } from '../../ui/choice';
import { Loaded, Notice } from '../../ui/states';
import { Findable } from '../findable';
import { useSorted } from '../use-sorted';
import type { Subject } from './holdings';
import { Matrix } from './matrix';
import { OwnPermissions } from './own-permissions';
import { useGrants } from './use-grants';

const KINDS = { role: 'Roles', team: 'Teams', user: 'Members' };
const WHOLE_WORKSPACE = 'workspace';

function useAddressed(name: string) {
  const [params, setParams] = useSearchParams();
  const set = (value: string) =>
    setParams({ ...Object.fromEntries(params), [name]: value }, { replace: true });
  return [params.get(name), set] as const;
}

function Grants({ project }: { project?: Project }) {
  const grants = useGrants(project);
  const records = { role: useSorted('roles'), team: useSorted('teams'), user: useSorted('members') };
  const [addressed, setKind] = useAddressed('of');
  const kinds = Object.keys(KINDS) as Subject['kind'][];
  const kind = kinds.find((each) => each === addressed) ?? (project?.isPersonal ? 'user' : 'role');
  const subjects = records[kind]
    .map(({ id, name }): Subject => ({ kind, id, name }))
    .sort((a, b) => Number(b.id === grants.standing.guild.id) - Number(a.id === grants.standing.guild.id));

  const tabs = (
    <div className="segments" role="group" aria-label="Whose permissions">
      {kinds.map((each) => (
        <Button key={each} look="quiet" aria-pressed={each === kind} onClick={() => setKind(each)}>
          {KINDS[each]}
        </Button>
      ))}
    </div>
  );
  return (
    <Loaded of={grants.reading}>
      {() => (
        <>
          <Findable
            label="Find by name"
            items={subjects}
            textOf={({ name }) => name}
            step={20}
            controls={tabs}
            empty="There is no team yet."
          >
            {(shown) => <Matrix grants={grants} subjects={shown} />}
          </Findable>
          <small>
            A grey tick is held another way, such as through a role; point at it to see which. You can give
            and take only what you hold yourself.
          </small>
          {grants.question}
        </>
      )}
    </Loaded>
  );
}

export default function PermissionsSection({ viewer }: WorkspaceProps) {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const isAdmin = guild.myPermissions.includes('MANAGE_PERMISSIONS');
  const projects = useSorted('projects').filter(({ myPermissions }) =>
    myPermissions.includes('MANAGE_PERMISSIONS'),
  );
  const [addressed, setScope] = useAddressed('in');
  const scopes = [
    ...(isAdmin ? [{ id: WHOLE_WORKSPACE, name: 'Whole workspace', mark: <Building2 /> }] : []),
    ...projects.map(({ id, name, isPersonal }) => ({
      id,
      name,
      mark: isPersonal ? <Lock /> : <SquareKanban />,
    })),
  ];
  // A project that has gone must not give way to another scope under the pointer.
  const scope = scopes.find(({ id }) => id === (addressed ?? id));
  const project = projects.find(({ id }) => id === scope?.id);

  return (
    <>
      {scopes.length > 0 && (
        <Section
          title="Who may do what"
          lead="A member holds all that is granted to them, their roles and their teams. Changes are saved at once."
          action={
            <Choice
              label="Scope"
              options={scopes}
              value={scope?.id}
              placeholder="Choose where"
              onChoose={setScope}
            />
          }
        >
          {!scope && <Notice>That project is gone, or its permissions are not yours to manage.</Notice>}
          {project?.isPersonal && (
            <Notice tone="warning">
              “{project.name}” is {project.creatorId === viewer.id ? 'your' : 'someone’s'} personal project.
              Each grant here opens it to someone; nothing that is held workspace-wide reaches into it.
            </Notice>
          )}
          {project && !project.isPersonal && !isAdmin && (
            <Notice>
              People may hold more here through workspace-wide grants, which only an admin sees.
            </Notice>
          )}
          {scope && <Grants key={scope.id} project={project} />}
        </Section>
      )}
      {!isAdmin && <OwnPermissions held={guild.myPermissions} />}
    </>
  );
}
