import { BookmarkPlus } from 'lucide-react';
import { useLocation } from 'wouter';
import type { Project } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import type { Listing } from '../../board/listing';
import { useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { DialogButton } from '../../ui/dialog';
import { Form, type FormValues } from '../../ui/form';
import { type TaskFilter, toTaskFilter } from '../task-filter';
import { displayOf } from './saved-views';
import { ViewFields } from './view-fields';

const CREATE = graphql(`
  mutation CreateView($guildId: ID!, $input: SavedViewCreateInput!) {
    savedViewCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

interface SaveViewProps {
  listing: Listing;
  project?: Project;
  scope?: TaskFilter[];
}

/** Saves what a page shows as a new view, and goes to it. */
export function SaveView({ listing, project: given, scope }: SaveViewProps) {
  const workspace = useWorkspace();
  const guildId = workspace.guild.id;
  const [, navigate] = useLocation();
  // A filter for one project makes it that project's view, which can be shared.
  const filtered =
    !given && listing.projects.length === 1 ? workspace.projects.get(listing.projects.join()) : undefined;
  const project = given ?? filtered;

  async function save(values: FormValues) {
    const filter = toTaskFilter(filtered ? { ...listing, projects: [] } : listing, workspace, scope);
    const input = {
      name: values.text('name'),
      shared: values.checked('shared'),
      projectId: project?.id,
      filter,
      ...displayOf(listing),
    };
    const { savedViewCreate } = await write(CREATE, { guildId, input });
    navigate(placeHref(guildId, 'views', savedViewCreate.id));
  }

  return (
    <DialogButton iconOnly icon={BookmarkPlus} label="Save as a view">
      {(close) => (
        <Form
          submit="Save view"
          draft={`new view ${guildId}`}
          onCancel={close}
          onSubmit={(values) => save(values).then(close)}
        >
          <ViewFields project={project} />
        </Form>
      )}
    </DialogButton>
  );
}
