import { ArchiveRestore, Lock, ShieldCheck, SquareKanban, Trash, Trash2, Webhook } from 'lucide-react';
import { graphql, type ResultOf } from '../../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../../account/section';
import { write } from '../../api/client';
import { everyPage } from '../../api/every-page';
import { useRead } from '../../api/use-read';
import { toastFailure } from '../../live/toast-failure';
import { useChangeCount } from '../../live/workspace';
import { accessHref, projectHref, sectionHref } from '../../shell/addresses';
import { defaultFirst } from '../../ui/by-name';
import { Loaded } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { Findable } from '../findable';
import { RowMenu } from '../row-menu';
import { TypedConfirmation } from '../typed-confirmation';

const PROJECTS = graphql(`
  query AllProjects($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      projects(bin: INCLUDE, first: 100, after: $after) {
        nodes {
          id
          name
          isDefault
          isPersonal
          inBin
          deleteAt
          myPermissions
          manager {
            name
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const BIN = graphql(`
  mutation BinProject($guildId: ID!, $id: ID!, $inBin: Boolean!) {
    projectUpdate(guildId: $guildId, id: $id, input: { inBin: $inBin }) {
      id
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteProject($guildId: ID!, $id: ID!) {
    projectDelete(guildId: $guildId, id: $id)
  }
`);

type Found = ResultOf<typeof PROJECTS>;
type Project = NonNullable<Found['guild']>['projects']['nodes'][number];

const readProjects = everyPage(({ guild }: Found) => guild?.projects);

function ProjectActions({ guildId, project }: { guildId: string; project: Project }) {
  const { id, name, inBin, myPermissions } = project;
  const mayRemove = myPermissions.includes('MANAGE_PROJECTS') && !project.isDefault;

  function setInBin(inBin: boolean): void {
    write(BIN, { guildId, id, inBin }, { repeatable: true }).then(
      () =>
        inBin
          ? toast(`${name} is in the bin.`, { undo: () => setInBin(false) })
          : toast(`${name} is restored.`),
      toastFailure,
    );
  }
  const remove = (close: () => void) => (
    <TypedConfirmation
      {...{ name, close }}
      confirm="Delete project"
      onConfirm={() => write(DELETE, { guildId, id }).then(() => toast(`${name} is deleted.`))}
    >
      Its tasks, comments, attachments, milestones and documents go with it. This cannot be undone.
    </TypedConfirmation>
  );

  return (
    <RowMenu
      name={name}
      actions={[
        !inBin && { name: 'Open the board', icon: SquareKanban, href: projectHref(guildId, id) },
        !inBin &&
          myPermissions.includes('MANAGE_PERMISSIONS') && {
            name: 'Who has access',
            icon: ShieldCheck,
            href: accessHref(guildId, id),
          },
        !inBin &&
          myPermissions.includes('MANAGE_PROJECTS') && {
            name: 'Logging webhook',
            icon: Webhook,
            href: `${sectionHref(guildId, 'webhooks')}?log=${id}`,
          },
        mayRemove && {
          name: inBin ? 'Restore' : 'Move to the bin',
          icon: inBin ? ArchiveRestore : Trash,
          onAction: () => setInBin(!inBin),
        },
        mayRemove && {
          name: 'Delete for good',
          icon: Trash2,
          danger: true,
          dialog: { title: `Delete ${name}?`, content: remove },
        },
      ]}
    />
  );
}

export default function ProjectsSection({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const revision = useChangeCount(({ type }) => /^project\.(created|updated|deleted)$/.test(type));
  const reading = useRead(PROJECTS, { guildId }, revision, readProjects);
  const projects = (reading.data?.guild?.projects.nodes ?? []).toSorted(
    (a, b) => Number(a.inBin) - Number(b.inBin) || defaultFirst(a, b),
  );

  function row(project: Project) {
    const { id, name, isDefault, isPersonal, manager, deleteAt } = project;
    const Icon = project.inBin ? Trash : isPersonal ? Lock : SquareKanban;
    const facts = [
      isDefault && 'The default project, which stays',
      deleteAt && `In the bin until ${dates.day(deleteAt)}`,
      isPersonal && 'Personal',
      manager && `Managed by ${manager.name}`,
    ];
    return (
      <Row key={id} mark={<Icon aria-hidden className="muted" />} {...{ name, facts }}>
        <ProjectActions {...{ guildId, project }} />
      </Row>
    );
  }

  return (
    <Section
      title="Projects"
      lead="Those that you may see, with those in the bin. Names and columns are changed on a project’s board."
    >
      <Loaded of={reading}>
        {() => (
          <Findable
            label="Find a project"
            items={projects}
            textOf={({ name }) => name}
            empty="You are in no project yet."
          >
            {(shown) => <ul className="list">{shown.map(row)}</ul>}
          </Findable>
        )}
      </Loaded>
    </Section>
  );
}
