import type { Project } from '../../../client';
import { useWorkspace } from '../../live/workspace';
import { Check, Field } from '../../ui/form';
import type { View } from './saved-views';

/** A view's name, and whether it is shared, if that is the member's to say. */
export function ViewFields({ view, project }: { view?: View; project?: Project }) {
  const me = useWorkspace().guild.me.id;
  const mayChoose = view?.shared ? view.creatorId === me : project?.myPermissions.includes('EDIT_TASKS');
  return (
    <>
      <Field name="name" label="Name" required defaultValue={view?.name ?? ''} />
      {mayChoose ? (
        <Check
          name="shared"
          label={`Share with everyone in ${project?.name}`}
          defaultChecked={view?.shared ?? false}
        />
      ) : (
        !view?.shared && (
          <small>Only you see it.{!project && ' A view can be shared if it is saved for one project.'}</small>
        )
      )}
    </>
  );
}
